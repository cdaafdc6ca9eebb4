import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { ShopSale } from '../../../../domain/booking/shopSales.ts';
import type { SkipReason } from '../../../../domain/booking/shops.ts';
import { canOverrule } from '../../../../domain/booking/shops.ts';
import { groupBy, idsOf, nth } from '../../../../domain/collections/lists.ts';
import { orderCorrection } from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import type { TimeWindow } from '../../../../domain/orders/times.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { ShopOrderRow, ShopRow } from '../../../db/tables/shops.ts';
import { endOrders } from '../../lifecycle/commands/endOrders.ts';
import { resetOrders } from '../../lifecycle/commands/resetOrders.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { waitForItsDay } from '../../lifecycle/commands/waitForItsDay.ts';
import { logOf } from '../../lifecycle/events/events.ts';
import { jobsOf, jobsOfAll, mainJob } from '../../lifecycle/goods/jobs.ts';
import { familyOf } from '../../lifecycle/orders/orderFamily.ts';
import { editOrder, lockOrder, lockOrders } from '../../lifecycle/orders/orderRows.ts';
import { orThrow } from '../../platform/refusals/outcomes.ts';
import { Refusal, refuseFaults } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Work } from '../../platform/work/work.ts';
import { refuseFullSlot } from '../hours/moveWithinHours.ts';
import { windowFor } from '../hours/openDays.ts';
import { correctOrder } from '../orders/correctOrder.ts';
import type { ReadFields } from './read/readFields.ts';
import { readFields, unfulfilled, whyNotOurs } from './read/readFields.ts';
import type { Edits } from './shopEdits.ts';
import { editsBetween, editsSinceImport, TIME_FIELDS } from './shopEdits.ts';
import type { ShopInCity } from './shopRows.ts';
import { changeShopOrder } from './shopRows.ts';
import { raiseShopTicket } from './shopTickets.ts';

/** A shop's returns and its tidying up are no business of the dispatchers'. */
const NEWS_AFTER_DELIVERY_SECONDS = 24 * 3600;

/** A shop's order, and ours, which is locked with all that was split off it. */
interface Pair extends ShopInCity {
  row: ShopOrderRow & { sale: ShopSale };
  order: OrderRow;
  family: OrderRow[];
  isCollected: boolean;
}

/** Gives the refusal of a step, which has then changed nothing. */
async function refusalOf({ db }: Work, step: () => Promise<unknown>): Promise<Refusal | undefined> {
  await sql`savepoint following`.execute(db);
  try {
    await step();
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await sql`rollback to savepoint following`.execute(db);
    return error;
  }
}

/** Why the shop no longer wants it delivered. That it is marked as fulfilled is no such reason. */
function whyWithdrawn({ shop, row }: Pair): SkipReason | null {
  if (row.trashed_at) return 'cancelled';
  const reason = whyNotOurs(shop, unfulfilled(row.sale));
  if (!reason || !canOverrule(reason)) return reason;
  // In Shopify, an edit that adds to the basket leaves a paid order owing.
  if (reason === row.overruled || (reason === 'unpaid' && shop.kind === 'shopify')) return null;
  if (row.withdrawn) return reason;
  // It was so when it was booked or imported, or else our rules have changed and the order has not.
  return !row.followed || whyNotOurs(shop, unfulfilled(row.followed)) === reason ? null : reason;
}

const isFulfilled = (shop: ShopRow, sale: ShopSale): boolean =>
  ['fulfilled', 'nothing_to_ship'].includes(whyNotOurs(shop, sale) ?? '');

/** Shopify shows it as fulfilled from our pickup on, and WooCommerce from our delivery. */
const mayEcho = ({ isCollected, row }: Pair): boolean =>
  isCollected || (row.written ?? 'booked') !== 'booked';

async function editsIn(work: Work, pair: Pair): Promise<ReadFields & { edits: Edits }> {
  const { shop, city, row, order } = pair;
  const sales = [row.followed ?? row.sale, row.sale];
  const isWhole = mayEcho(pair) || sales.some((sale) => isFulfilled(shop, sale));
  const readings = sales.map((sale) => readFields(shop, city, isWhole ? unfulfilled(sale) : sale));
  const now = nth(readings, 1);
  if (row.followed) return { ...now, edits: editsBetween(nth(readings, 0), now) };
  if (pair.isCollected || pair.family.length > 1) return { ...now, edits: {} };
  const door = mainJob(await jobsOf(work, order.id), 'delivery');
  return { ...now, edits: editsSinceImport(order, door, await logOf(work, order.id).execute(), now) };
}

/** With a day and no slot, it is any time that day. */
const windowIn = ({ day, window_start_at, window_end_at }: Edits, zone: string): TimeWindow =>
  day ? windowFor(day, zone) : { window_start_at, window_end_at };

/** An address that cannot be found keeps the pin of the one before, and a driver would go there. */
async function warnOfOldPin(work: Work, pair: Pair, before: Job, edits: Edits): Promise<void> {
  const after = mainJob(await jobsOf(work, pair.order.id), 'delivery');
  const isElsewhere = keysOf(before).house !== keysOf(after).house;
  const { geo_warnings } = await lockOrder(work, pair.order.id);
  if (
    isElsewhere &&
    !edits.location &&
    before.location &&
    isDeepStrictEqual(before.location, after.location) &&
    geo_warnings.length > 0
  )
    await raiseShopTicket(work, pair, pair.row, { what: 'old_pin' });
}

/** Its route was planned for the slot that it had, and no person is there to see that. */
const hasLeftItsRound = (
  { run_id, status }: OrderRow,
  before: Job,
  { window_start_at: start, window_end_at: end }: Edits,
): boolean =>
  Boolean(run_id && status !== 'on_hold' && start && end) &&
  ((start ?? '') >= (before.window_end_at ?? '') || (end ?? '') <= (before.window_start_at ?? ''));

/** The times, the cash and the rest go one by one, so that a full slot does not hold back a new address. */
async function passOn(work: Work, pair: Pair, edits: Edits, faults: ReadFields['faults']): Promise<void> {
  const { id } = pair.order;
  const door = mainJob(await jobsOf(work, id), 'delivery');
  const partOf = (name: string): string =>
    TIME_FIELDS.some((each) => each === name) ? 'times' : name === 'cash_due' ? name : 'rest';
  for (const [part, entries] of groupBy(Object.entries(edits), ([name]) => partOf(name))) {
    const some: Edits = Object.fromEntries(entries);
    const refusal = await refusalOf(work, async () => {
      refuseFaults(Object.fromEntries(Object.entries(faults).filter(([name]) => name in some)));
      const fields =
        part === 'times'
          ? windowIn(some, pair.city.time_zone)
          : { ...some, location: some.location ?? undefined };
      const corrected = await correctOrder(work, await lockOrder(work, id), parse(orderCorrection, fields));
      if (part === 'times' && hasLeftItsRound(corrected, door, some)) await waitForItsDay(work, corrected);
    });
    if (refusal) await raiseShopTicket(work, pair, pair.row, { what: 'not_followed', edits: some, refusal });
  }
  if (edits.address_line_1) await warnOfOldPin(work, pair, door, edits);
}

async function followEdits(work: Work, pair: Pair): Promise<void> {
  const { shop, row, family } = pair;
  const { edits, faults } = await editsIn(work, pair);
  // Once it is delivered, the shop marks its cash as paid and takes returns.
  if (family.every(({ status }) => hasEnded(status)))
    for (const name of ['cash_due', 'items', 'weight'] as const) delete edits[name];
  if (Object.keys(edits).length > 0) {
    if (pair.isCollected) await raiseShopTicket(work, pair, row, { what: 'edited_late', edits });
    else if (family.length > 1) await raiseShopTicket(work, pair, row, { what: 'edited_split', edits });
    else await passOn(work, pair, edits, faults);
  }
  // Some merchants mark an order so when it is packed, and some when another carrier has it.
  if (!mayEcho(pair) && isFulfilled(shop, row.sale) && row.followed && !isFulfilled(shop, row.followed))
    await raiseShopTicket(work, pair, row, { what: 'fulfilled' });
}

/** Gives whether it was cancelled. */
async function withdraw(work: Work, pair: Pair, reason: SkipReason): Promise<boolean> {
  if (pair.isCollected) {
    await raiseShopTicket(work, pair, pair.row, { what: 'cancelled_late' });
    return false;
  }
  const { language } = await settingsFor(work);
  const resolution_additional_info = `${pair.shop.name}: ${translate(language, `shops.reasons.${reason}`)}`;
  const live = pair.family.filter(({ status }) => !hasEnded(status));
  (await endOrders(work, idsOf(live), 'cancel', { resolution_additional_info })).map(orThrow);
  return true;
}

/** The same order comes back, with its number and its tracking link. */
async function restore(work: Work, pair: Pair): Promise<void> {
  const { order, family, row, city } = pair;
  const refusal = await refusalOf(work, async () => {
    await refuseFullSlot(work, order, city.time_zone);
    // By its policy only afterwards, or one for next week would be offered to drivers now.
    (await resetOrders(work, idsOf(family), 'manual')).map(orThrow);
    for (const { id, assign_policy } of family)
      await startOnPolicy(work, await editOrder(work, id, { assign_policy }));
  });
  if (refusal) return raiseShopTicket(work, pair, row, { what: 'restored', refusal });
  const reopened = [...(await lockOrders(work, idsOf(family))).values()];
  await followEdits(work, { ...pair, order: nth(reopened, 0), family: reopened });
  if ((await lockOrder(work, order.id)).day < localDay(work.now, city.time_zone))
    await raiseShopTicket(work, pair, row, { what: 'restored' });
}

async function act(work: Work, pair: Pair): Promise<Partial<ShopOrderRow>> {
  const { row, family } = pair;
  const reason = whyWithdrawn(pair);
  const isOver = family.every(({ status }) => hasEnded(status));
  const isNews = family.some(
    ({ status, ended_at }) =>
      !hasEnded(status) ||
      (status === 'delivery_done' &&
        secondsBetween(ended_at ?? work.now, work.now) < NEWS_AFTER_DELIVERY_SECONDS),
  );
  if (reason) {
    // `followed` stays, so that what is edited meanwhile is passed on if the order comes back.
    if (row.reason || !isNews) return { reason };
    return { reason, withdrawn: await withdraw(work, pair, reason) };
  }
  if (row.withdrawn && isOver) await restore(work, pair);
  else if (isNews) {
    if (row.reason && !row.withdrawn) await raiseShopTicket(work, pair, row, { what: 'restored' });
    await followEdits(work, pair);
  } else if (row.reason && !pair.isCollected) await raiseShopTicket(work, pair, row, { what: 'restored' });
  return { reason: null, withdrawn: false, followed: row.sale };
}

/** Until the pickup our order follows the shop's. After it, a change raises a ticket. */
export async function followShop(work: Work, place: ShopInCity, row: ShopOrderRow): Promise<void> {
  const ids = await familyOf(work, row.order_id as number);
  const family = [...(await lockOrders(work, ids)).values()];
  const jobs = [...(await jobsOfAll(work, ids)).values()];
  const isCollected =
    jobs.some((own) => mainJob(own, 'pickup').status === 'done') ||
    family.some(({ status }) => status === 'delivery_done');
  const { sale } = row;
  const changes =
    sale &&
    (await act(work, { ...place, row: { ...row, sale }, order: nth(family, 0), family, isCollected }));
  await changeShopOrder(work, row.id, { ...changes, due: false });
}
