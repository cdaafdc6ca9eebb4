import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { type GeoWarning, keysOf, type Placement } from '../../../../domain/orders/placement.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import { log } from '../../../runtime/log.ts';
import { geocoderFor, geocoderName, isGeocoderDown, questionOf } from '../../geo/addresses/geocoder.ts';
import { placerFor, withoutAnswer } from '../../geo/addresses/placerFor.ts';
import { jobsOf } from '../../lifecycle/goods/jobs.ts';
import { editOrder, heldOrderIds, lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact, type Work } from '../../platform/work/work.ts';
import { correctOrder } from '../orders/correctOrder.ts';

const ORDERS_A_TURN = 100;
const QUESTIONS_A_TURN = 10;

interface Waiting {
  id: number;
  city_id: number;
  company_id: number;
  geo_warnings: GeoWarning[];
  /** Those without a pin. */
  jobs: Job[];
}

/**
 * The most urgent of those that have not been looked for, or with `geocoder`, of those that it has not been asked about.
 * One that another client holds is left for a later turn.
 */
async function waitingOrders(app: App, limit: number, geocoder?: string): Promise<Waiting[]> {
  const { db } = app;
  // An index cannot find what is unequal.
  const isUnasked = geocoder ? sql`geocoder < ${geocoder} or geocoder > ${geocoder}` : sql`geocoder is null`;
  const orders = await db
    .selectFrom('orders')
    .select(['id', 'city_id', 'company_id', 'geo_warnings'])
    .where(sql<boolean>`id = any(array(select order_id from pin_searches where ${isUnasked}))`)
    .orderBy('deadline_at')
    .orderBy('id')
    .limit(limit)
    .execute();
  if (orders.length === 0) return [];
  const jobs = await db
    .selectFrom('jobs')
    .selectAll()
    .where(isAnyOf('order_id', idsOf(orders)))
    .where(sql<boolean>`main and location is null`)
    .execute();
  const held = await heldOrderIds(reading(app, null), idsOf(orders));
  return orders
    .filter(({ id }) => !held.has(id))
    .map((order) => ({ ...order, jobs: jobs.filter(({ order_id }) => order_id === order.id) }));
}

async function applyPlacement(work: Work, job: Job, { location, warnings }: Placement): Promise<void> {
  const order = await lockOrder(work, job.order_id);
  const current = (await jobsOf(work, order.id)).find(({ id }) => id === job.id);
  // A person may have got there first.
  if (
    !current ||
    current.location ||
    hasEnded(order.status) ||
    !isDeepStrictEqual(keysOf(current), keysOf(job))
  )
    return;
  if (location)
    await correctOrder(work, order, job.kind === 'pickup' ? { pickup: { location } } : { location });
  if (job.kind === 'delivery') await editOrder(work, order.id, { geo_warnings: warnings });
}

type Place = (job: Job) => Placement;

async function markSearched(
  { db }: App,
  orders: readonly Waiting[],
  place: Place,
  geocoder: string,
): Promise<void> {
  if (orders.length === 0) return;
  const marks = orders.map(({ id, jobs }) => ({
    order_id: id,
    geocoder: jobs.some((job) => place(job).can_ask) ? '' : geocoder,
  }));
  await sql`update pin_searches set geocoder = marks.geocoder from ${rowsLike('pin_searches', marks)} as marks
    where pin_searches.order_id = marks.order_id and ${isAnyOf('pin_searches.order_id', idsOf(orders))}`.execute(
    db,
  );
}

async function applyNews(app: App, { jobs, geo_warnings }: Waiting, place: Place): Promise<void> {
  for (const job of jobs) {
    const placement = place(job);
    const hasNewWarnings = job.kind === 'delivery' && !isDeepStrictEqual(placement.warnings, geo_warnings);
    if (!placement.location && !hasNewWarnings) continue;
    await transact(app, null, (work) => applyPlacement(work, job, placement)).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      log.warn({ order: job.order_id, code: error.code }, 'An order could not take the pin that was found');
    });
  }
}

async function locate(app: App, orders: readonly Waiting[], geocoder: string): Promise<void> {
  const scopes = new Map(orders.map((order) => [order.company_id, order]));
  const isDown = await isGeocoderDown(reading(app, null));
  for (const scope of scopes.values()) {
    const own = orders.filter(({ company_id }) => company_id === scope.company_id);
    const find = await placerFor(
      reading(app, null),
      scope,
      own.flatMap(({ jobs }) => jobs),
    );
    const place: Place = (job) => withoutAnswer(find(job), isDown);
    const found = own.filter(({ jobs }) => jobs.some((job) => place(job).location));
    // Misses are marked at once, so a change to the book meanwhile unmarks them. Finds are marked once stored, so a restart loses none.
    await markSearched(
      app,
      own.filter((order) => !found.includes(order)),
      place,
      geocoder,
    );
    for (const order of own) await applyNews(app, order, place);
    await markSearched(app, found, place, geocoder);
  }
}

/** False when the geocoder has no turn free, or fails. */
async function askAbout(app: App, { city_id, jobs }: Waiting): Promise<boolean> {
  const geocoder = await geocoderFor(reading(app, null), city_id);
  for (const job of jobs) if (!(await geocoder?.ask(reading(app, null), questionOf(job), 0.5))) return false;
  return true;
}

/** Looks for the orders that have no pin: in the address book when that has changed, and then by the geocoder, at its pace. */
export async function locateWaitingOrders(app: App): Promise<void> {
  const fresh = await waitingOrders(app, ORDERS_A_TURN);
  const geocoder = geocoderName(await settingsFor(app));
  if (fresh.length > 0) await locate(app, fresh, geocoder);
  if (!geocoder) return;
  for (const order of await waitingOrders(app, QUESTIONS_A_TURN, geocoder)) {
    const wasDown = await isGeocoderDown(reading(app, null));
    if (await askAbout(app, order)) {
      await locate(app, [order], geocoder);
      continue;
    }
    // Those that were waiting for it now make do with the address book's guess.
    if (!wasDown && (await isGeocoderDown(reading(app, null))))
      await app.db
        .updateTable('pin_searches')
        .set({ geocoder: null })
        .where('geocoder', '<>', geocoder)
        .execute();
    return;
  }
}
