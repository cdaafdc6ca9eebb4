import { sql } from 'kysely';
import type { Order } from '../../../../domain/entities/order.ts';
import {
  type Channel,
  dayIn,
  fillTemplate,
  type PlaceholderValues,
} from '../../../../domain/field/customerMessages.ts';
import type { EventContent } from '../../../../domain/orders/events.ts';
import { isToCollect } from '../../../../domain/orders/lifecycle.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { localDay, wallClock } from '../../../../domain/time/localTime.ts';
import type { CustomerMessage } from '../../../db/tables/customers.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { queueMessages } from '../../lifecycle/events/queueMessages.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { mailerOf, replyCodeOf } from '../../platform/mail/mailer.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { shortUrlOf } from '../tracking/shortLinks.ts';
import { hasOptedOut } from './optOuts.ts';
import { sendSms, Undeliverable } from './twilio.ts';

const AT_ONCE = 10;
const MOST_TRIES = 5;
const NEARLY_THERE_MINUTES = 10;

/**
 * Claiming a message puts off its next try, by 1, 2, 4… minutes, so no other server takes it while it is being sent.
 * One whose order another client holds waits, as its sending could not be logged.
 */
async function claimDue({ db, clock }: App): Promise<CustomerMessage[]> {
  const { rows } = await sql<CustomerMessage>`
    update customer_messages set tries = tries + 1, due_at = ${clock()}::timestamptz + interval '1 minute' * (2 ^ tries)
    where id in (select id from customer_messages where due_at <= ${clock()}
      and exists (select from orders where orders.id = order_id for key share skip locked)
      order by id limit ${sql.lit(AT_ONCE)} for update skip locked)
    returning *`.execute(db);
  return rows;
}

/** A phone that was offline reports a whole delivery at once, and "on its way" must not follow "delivered". */
function isStale({ occasion }: CustomerMessage, order: Order): boolean {
  if (occasion === 'scheduled') return !order.eta_at || !isToCollect(order.status);
  if (occasion === 'delivered') return false;
  return order.ended_at !== null || (occasion !== 'failed' && order.status === 'on_hold');
}

async function fillingsOf(app: App, order: Order, channel: Channel): Promise<PlaceholderValues> {
  // A stored template may still ask for a time after the visit, and then gets that of the visit.
  const hasBeen = order.ended_at !== null || order.status === 'on_hold';
  const expected = hasBeen ? order.status_at : (order.eta_at ?? order.deadline_at);
  const format = formatIn((await settingsFor(app)).language);
  return {
    name: order.first_name ?? '',
    company: order.company_name,
    number: order.number,
    day: dayIn(channel, format, localDay(expected, order.time_zone)),
    eta: wallClock(expected, order.time_zone).slice(11),
    link: await transact(app, null, (work) => shortUrlOf(work, order.id)),
  };
}

/** Gives whether anything was sent. */
async function send(app: App, message: CustomerMessage): Promise<boolean> {
  const { occasion, channel } = message;
  const order = await readOrder(reading(app, null), message.order_id);
  const to = channel === 'email' ? order.email : order.phone;
  const chosen = app.db.selectFrom('message_templates').selectAll();
  const template = await chosen
    .where((row) => row.and({ company_id: order.company_id, occasion, channel, enabled: true }))
    .executeTakeFirst();
  if (!to || !template || isStale(message, order) || (await hasOptedOut(app, order.company_id, [to])))
    return false;

  const fillings = await fillingsOf(app, order, channel);
  const text = fillTemplate(channel, template.body, fillings);
  if (channel === 'sms') return sendSms(await settingsFor(app), to, text).then(() => true);
  const mail = await mailerOf(app);
  if (!mail) throw new Undeliverable('Mail is not set up');
  await mail({
    to,
    text,
    subject: fillTemplate(channel, template.subject ?? '{company}', fillings),
    sender: order.company_name,
  });
  return true;
}

const isFinal = (error: unknown): boolean =>
  error instanceof Undeliverable || Number(replyCodeOf(error)) >= 500;

/** If a provider's answer is lost, the next try sends the message again: neither SMTP nor Twilio has a key against that. */
async function attempt(app: App, message: CustomerMessage): Promise<void> {
  const { id, order_id, occasion, channel, tries } = message;
  const finish = (event?: EventContent): Promise<void> =>
    transact(app, null, async (work) => {
      await work.db.updateTable('customer_messages').set({ due_at: null }).where('id', '=', id).execute();
      if (event) await logEvent(work, order_id, event);
    });
  await send(app, message).then(
    (isSent) => finish(isSent ? { event_type: 'customer_told', details: { occasion, channel } } : undefined),
    (error: unknown) =>
      isFinal(error) || tries >= MOST_TRIES
        ? finish({
            event_type: 'customer_not_told',
            details: { occasion, channel, reason: describeFailure(error) },
          })
        : undefined,
  );
}

/** No order waits on any of this. */
export async function sendCustomerMessages(app: App): Promise<void> {
  const soon = addMinutes(app.clock(), NEARLY_THERE_MINUTES);
  await queueMessages(
    reading(app, null),
    'nearly_there',
    sql`live and orders.status = 'delivery_started' and eta_at <= ${soon}`,
  );
  for (let due = await claimDue(app); due.length > 0; due = due.length < AT_ONCE ? [] : await claimDue(app)) {
    await Promise.all(due.map((message) => attempt(app, message)));
  }
}
