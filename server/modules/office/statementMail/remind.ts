import { sql } from 'kysely';
import { memoize } from '../../../../domain/collections/memoize.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { later } from '../../../../domain/time/instants.ts';
import { daysBetween, localDay, localHour } from '../../../../domain/time/localTime.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { hasMail } from '../../platform/mail/mailer.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import type { Work } from '../../platform/work/work.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { companyAccount } from '../payments/accounts.ts';
import { openCredits, openOf } from '../payments/allocations.ts';
import { todayOfRow } from '../payments/books.ts';
import { emailOf, recipientOf } from '../statements/recipient.ts';
import { queueMail } from './queueMail.ts';

const MOST_REMINDERS = 3;
const HOURS = { from: 8, until: 18 };

type Overdue = StoredStatement & { reminders: number; last_mailed: Instant | null };

/** After the due date, and after the last email of it, as many days go by as the setting says. */
function isToRemind(
  { due_on, last_mailed }: Overdue,
  { send_reminders, reminder_days }: Settings,
  now: Instant,
  zone: string,
): boolean {
  const since = later(due_on ?? '', last_mailed ? localDay(last_mailed, zone) : '');
  const hour = localHour(now, zone);
  return (
    send_reminders &&
    daysBetween(since, localDay(now, zone)) >= reminder_days &&
    hour >= HOURS.from &&
    hour < HOURS.until
  );
}

/** With the cash that its next invoice will set against what it owes. */
async function creditToComeOff(work: Work, invoice: StoredStatement): Promise<number> {
  const companyId = invoice.company_id ?? 0;
  const credit = openOf((await openCredits(work, invoice)).filter(({ is_cash }) => !is_cash));
  if ((await recipientOf(work, 'company', companyId)).paysOutCash) return credit;
  const { cash_owed, unbilled } = await companyAccount(work, companyId, invoice.currency);
  return credit + Math.max(0, cash_owed - unbilled);
}

/** A company whose credit covers an invoice is not chased for it. */
export async function remindOfInvoices(app: App): Promise<void> {
  if (!(await hasMail(app))) return;
  const now = app.clock();
  const { rows } = await sql<Overdue>`select * from statements, lateral (
      select count(*) filter (where is_reminder) as reminders, max(updated_at) as last_mailed from statement_mails where statement_id = statements.id) as mails
    where kind = 'invoice' and balance > 0 and due_on < ${todayOfRow(now)} and reminders < ${MOST_REMINDERS} order by id`.execute(
    app.db,
  );
  const settingsOf = await settingsForAll(app, rows);
  const zoneOf = memoize((cityId: number) => zoneOfCity(reading(app, null), cityId));
  for (const invoice of rows) {
    if (!isToRemind(invoice, settingsOf(invoice), now, await zoneOf(invoice.city_id))) continue;
    await transact(app, null, async (work) => {
      const address = await emailOf(work, invoice);
      const credit = await creditToComeOff(work, invoice);
      if (address && credit < invoice.balance) await queueMail(work, invoice.id, address, true);
    });
  }
}
