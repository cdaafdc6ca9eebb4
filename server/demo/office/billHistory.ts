import { range } from '../../../domain/collections/lists.ts';
import { addMinutes } from '../../../domain/time/instants.ts';
import { addDays, dayStart, localDay, mondayOf } from '../../../domain/time/localTime.ts';
import { recordPayment } from '../../modules/office/payments/recordPayment.ts';
import {
  currentDraft,
  issueStatement,
  prepareStatement,
} from '../../modules/office/statements/issueStatement.ts';
import type { App } from '../../modules/platform/work/app.ts';
import { reading, transact, type Work } from '../../modules/platform/work/work.ts';
import { MERCHANTS, type Merchant, WHOLESALER } from '../merchants.ts';
import { REGION } from '../seedFirm.ts';

const periodStart = ({ billed }: Merchant, day: string): string =>
  billed === 'weekly' ? mondayOf(day) : `${day.slice(0, 8)}01`;

/** As on that day's morning, or now if that is still to come. */
function onDay(work: Work, day: string): Work {
  const morning = addMinutes(dayStart(day, REGION.time_zone), 9 * 60);
  return morning < work.now ? { ...work, now: morning } : work;
}

/** Invoices the week or month that ended the day before, and records its payment if the merchant has paid by today. */
async function bill(app: App, merchant: Merchant, day: string, today: string): Promise<void> {
  const to = addDays(day, -1);
  const from = periodStart(merchant, to);
  const company = await app.db
    .selectFrom('companies')
    .select('id')
    .where('key', '=', merchant.key)
    .where(
      'id',
      'not in',
      app.db
        .selectFrom('statements')
        .select('company_id')
        .where('party', '=', 'company')
        .where('last_day', '>=', from),
    )
    .executeTakeFirst();
  if (!company) return;
  const input = { party: 'company', party_id: company.id, from, to, issuer_name: null } as const;
  const prepared = await prepareStatement(app, reading(app, null), input);
  await transact(app, null, async (work) => {
    const draft = await currentDraft(work, input, prepared);
    if (draft.lines.length === 0) return;
    const statement_id = await issueStatement(onDay(work, day), input, draft);
    const paid_on = addDays(day, merchant.paysAfter);
    const { balance: amount } = await work.db
      .selectFrom('statements')
      .select('balance')
      .where('id', '=', statement_id)
      .executeTakeFirstOrThrow();
    if (paid_on <= today && amount > 0)
      await recordPayment(onDay(work, paid_on), { statement_id, amount, paid_on });
  });
}

/** Bills each week and month that ended in the last `days`, oldest first, as the office would have. */
export async function billHistory(app: App, days: number): Promise<void> {
  const today = localDay(app.clock(), REGION.time_zone);
  for (const day of range(1, days).map((since) => addDays(today, since - days)))
    for (const merchant of [...MERCHANTS, WHOLESALER])
      if (periodStart(merchant, day) === day) await bill(app, merchant, day, today);
}
