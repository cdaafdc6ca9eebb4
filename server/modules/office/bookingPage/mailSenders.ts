import { sql } from 'kysely';
import { formatIn } from '../../../../domain/text/format.ts';
import { addMinutes, daysBefore } from '../../../../domain/time/instants.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import { brandOf } from '../../firm/brand/brandOf.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import type { Mail } from '../../platform/mail/mailer.ts';
import { mailerOf, replyCodeOf } from '../../platform/mail/mailer.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { reading } from '../../platform/work/work.ts';
import { bookingLink, viewOfBooking } from './bookings.ts';

const MOST_A_TURN = 10;
const RETRY_MINUTES = 5;
/** News that could not be sent by then is on the booking's page only. */
const NEWS_DAYS = 14;

async function senderOf(app: App, { trip, order_id }: PublicBooking): Promise<string | null | undefined> {
  return order_id
    ? mainJob(await jobsOf(reading(app, null), order_id), 'pickup').email
    : trip?.order.pickup?.email;
}

/** It holds nothing that the sender typed, so the page cannot be used to write to others. */
async function mailOf(app: App, booking: PublicBooking): Promise<Omit<Mail, 'to'> | undefined> {
  const { language, currency, payment } = booking;
  const view = await viewOfBooking(reading(app, null), booking);
  const news = view.state === 'booked' ? payment : view.refund > 0 && (view.number ? 'refunded' : 'refused');
  if (!news) return undefined;
  const { money } = formatIn(language);
  const sender = (await brandOf(app)).name;
  const words = {
    firm: sender,
    number: view.number ?? '',
    total: money(view.total, currency),
    tax: money(view.tax, currency),
    refund: money(view.refund, currency),
    tracking: view.tracking_url ?? '',
    link: bookingLink(app.publicUrl, booking),
  };
  const subject = `booking_page.mail.${view.state === 'booked' ? 'booked' : 'refund'}_subject`;
  const parts = [news, ...(view.state === 'booked' ? ['links'] : [])];
  const text = parts.map((part) => translate(language, `booking_page.mail.${part}`, words)).join('\n\n');
  return { sender, subject: translate(language, subject, words), text };
}

export async function mailSenders(app: App): Promise<void> {
  const now = app.clock();
  const later = addMinutes(now, RETRY_MINUTES);
  const { rows } = await sql<PublicBooking>`update public_bookings set mail_at = ${later}
    where id in (select id from public_bookings where mail_at <= ${now} limit ${sql.lit(MOST_A_TURN)} for update skip locked)
    returning *`.execute(app.db);
  const send = rows.length > 0 ? await mailerOf(app) : null;
  for (const booking of rows) {
    const [to, mail] = [await senderOf(app, booking), await mailOf(app, booking)];
    const isWorthRetrying = (error: unknown): boolean =>
      !(Number(replyCodeOf(error)) >= 500) && booking.created_at > daysBefore(now, NEWS_DAYS);
    if (send && to && mail && (await send({ ...mail, to }).then(() => false, isWorthRetrying))) continue;
    // Newer news may have come meanwhile.
    await app.db
      .updateTable('public_bookings')
      .set({ mail_at: null })
      .where((row) => row.and({ id: booking.id, mail_at: later }))
      .execute();
  }
}
