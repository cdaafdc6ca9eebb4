import { sql } from 'kysely';
import { groupBy } from '../../../../domain/collections/lists.ts';
import type { Entry } from '../../../../domain/margins/entries.ts';
import type { ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { inScope, seesOrder } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { ledgerEntries, looseCredits } from './ledgerEntries.ts';
import type { Crew } from './readWork.ts';
import { sharedEntries } from './sharedEntries.ts';

/** What belongs to no order is in no area. It is shown as invoices are: to those who have the whole city. */
async function showsLooseMoney({ db, actor }: Reading, filter: ReportFilter): Promise<boolean> {
  if (filter.service_area_id) return false;
  const { rows } =
    await sql`select from (select ${filter.city_id}::int as city_id, null::int as company_id) as account
    where ${inScope(actor, 'statements')}`.execute(db);
  return rows.length > 0;
}

/**
 * The entries that the filter asks for, a day at a time, so that dispatch gets its turn at the embedded store and
 * little is held at once. Costs are shared first and filtered afterwards, so a filter moves no share.
 */
export async function* entriesByDay(
  reading: Reading,
  crew: Crew,
  filter: ReportFilter,
): AsyncGenerator<[string, Entry[]]> {
  const { actor } = reading;
  const { company_id, service_area_id } = filter;
  const showsLoose = await showsLooseMoney(reading, filter);
  const credits = groupBy(await looseCredits(reading, crew.city, filter), ({ day }) => day);
  const isShown = ({ order, company_id: whose }: Entry): boolean =>
    (!company_id || whose === company_id) &&
    (order
      ? (!service_area_id || order.service_area_id === service_area_id) && (!actor || seesOrder(actor, order))
      : showsLoose);
  const read = (day: string): Promise<Entry[][]> =>
    Promise.all([ledgerEntries(reading, crew.city, day, company_id), sharedEntries(reading, crew, day)]);
  let next = read(filter.from);
  for (let day = filter.from; day <= filter.to; day = addDays(day, 1)) {
    const coming = next;
    // The store reads the next day while this one is added up. Its failure is thrown in its turn.
    if (day < filter.to) next = read(addDays(day, 1));
    next.catch(() => undefined);
    const [ledger = [], shared = []] = await coming;
    yield [day, ledger.concat(shared, credits.get(day) ?? []).filter(isShown)];
  }
}
