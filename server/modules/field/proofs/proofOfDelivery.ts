import type { Order } from '../../../../domain/entities/order.ts';
import type { Proof } from '../../../../domain/field/proofReplies.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { localeOf } from '../../../../domain/text/languages.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { whereLeft } from '../../lifecycle/events/whereLeft.ts';
import { parcelsOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { factSheet, type Line } from '../../platform/pdf/factSheet.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { translate } from '../../platform/texts/texts.ts';
import { readUpload } from '../../platform/uploads/readUpload.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The kinds of picture that a PDF can hold. The driver's app sends no other. */
const PRINTABLE = ['image/jpeg', 'image/png'];

/** The delivery as it was made, with the proofs of the attempt that succeeded. `order` holds only what its reader may see. */
export async function proofOfDelivery(
  app: App,
  reading: Reading,
  order: Order,
  language: Language,
): Promise<Buffer> {
  const delivery = mainJob(await jobsOf(reading, order.id), 'delivery');
  if (delivery.status !== 'done' || !delivery.done_at) throw conflict('not_delivered');
  const given = reading.db
    .selectFrom('proofs')
    .selectAll()
    .where((row) => row.and({ job_id: delivery.id, attempt: delivery.attempts - 1 }));
  const proofs = await Promise.all(
    (await given.orderBy('id').execute()).map(async ({ file, content, ...proof }) => ({
      ...proof,
      picture: file ? await readUpload(app, { file, content }) : undefined,
    })),
  );
  const parcels = await parcelsOf(reading, order.id);

  const say = (key: string): string => translate(language, key);

  const joined = (parts: (string | null)[], separator: string): string =>
    parts.filter(Boolean).join(separator);
  const when = (instant: Instant): string =>
    new Date(instant).toLocaleString(localeOf(language), {
      dateStyle: 'long',
      timeStyle: 'long',
      timeZone: order.time_zone,
    });
  const money = (amount: number): string => formatIn(language).money(amount, order.currency);
  const barcodes = (isDelivered: boolean): string =>
    joined(
      parcels.map(({ barcode, holder }) => ((holder === 'customer') === isDelivered ? barcode : null)),
      ', ',
    );
  function answerOf({
    picture,
    content_type,
    text,
    amount,
    barcodes: scanned,
  }: Proof & { picture?: Buffer }): Line[1] {
    if (picture) return PRINTABLE.includes(content_type ?? '') ? picture : say('proofs.see_console');
    if (content_type) return say('errors.file_lost');
    return text ?? (amount === null ? null : money(amount)) ?? scanned?.join(', ') ?? say('proofs.checked');
  }

  const left = await whereLeft(reading, order.id);
  const lines: Line[] = [
    [say('fields.company_id'), order.company_name],
    [
      say('fields.order_id'),
      joined(
        [order.number, order.external_id === order.number ? null : order.external_id, order.reference],
        ' · ',
      ),
    ],
    [say('fields.name'), joined([order.first_name, order.last_name], ' ')],
    [
      say('fields.address_line_1'),
      joined([order.address_line_1, order.address_line_2, order.postal_code], '\n'),
    ],
    [say('status.delivery_done'), when(delivery.done_at)],
    [say('fields.user_id'), order.driver_name],
    [say('problems.left'), left && joined([say(`problems.left_with.${left.with}`), left.text], ': ')],
    [say('proofs.parcels'), barcodes(true)],
    [say('driver.keep_back'), barcodes(false)],
    ...proofs.map((proof): Line => [say(`driver.proofs.${proof.kind}`), answerOf(proof)]),
  ];
  const heading = say('track.proof.title');
  return factSheet({ title: `${heading} ${order.number}`, heading, language, lines }, reading.signal);
}
