import { range } from '../../../domain/collections/lists.ts';
import { addDays, localDay } from '../../../domain/time/localTime.ts';
import { findKey, readDraftRow, saveDraft } from '../../modules/dispatch/plans/draftRows.ts';
import { stepByPlanning } from '../../modules/dispatch/plans/draftSteps.ts';
import { openDay } from '../../modules/dispatch/plans/openDay.ts';
import type { App } from '../../modules/platform/work/app.ts';
import { reading, transact } from '../../modules/platform/work/work.ts';
import { book } from '../bookOrders.ts';
import { WHOLESALER } from '../merchants.ts';
import { REGION } from '../seedFirm.ts';
import { loginOf, viewerOf } from '../seedPeople.ts';
import type { Town } from '../town.ts';

const ORDERS = 48;
const ROUTES = 4;
const SECONDS_AT_A_DOOR = 480;

/** Books the warehouse's orders for tomorrow, and leaves their plan as a draft, for the visitor to change and create. */
export async function planTomorrow(app: App, town: Town): Promise<void> {
  const city = await app.db.selectFrom('cities').select('id').orderBy('id').executeTakeFirstOrThrow();
  const day = addDays(localDay(app.clock(), REGION.time_zone), 1);
  const system = reading(app, null);
  const key = await findKey(system, city.id, day);
  if (await readDraftRow(system, key)) return;

  const { orders } = (await openDay(system, key)).facts;
  for (const _ of range(orders.length + 1, ORDERS))
    await transact(app, null, (work) =>
      book(work, town, WHOLESALER, { day, service_seconds: SECONDS_AT_A_DOOR }),
    );
  const step = await stepByPlanning(system, await openDay(system, key), { num_of_runs: ROUTES }, () => {});
  const planner = await transact(app, null, (work) => viewerOf(work, loginOf('controller'), 'controller'));
  await transact(app, planner ?? null, (work) => saveDraft(work, key, 0, step.terms, step.state));
}
