import { groupBy } from '../../../../domain/collections/lists.ts';
import type { Entry } from '../../../../domain/margins/entries.ts';
import type { ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { hasWholeCity } from '../../platform/records/hasWholeCity.ts';
import { seesOrder } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { ledgerEntries, looseCredits } from './ledgerEntries.ts';
import type { Crew } from './readWork.ts';
import { sharedEntries } from './sharedEntries.ts';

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
  // What belongs to no order is in no area. It is shown as invoices are: to those who have the whole city.
  const showsLoose = !service_area_id && (await hasWholeCity(reading, filter.city_id));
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
