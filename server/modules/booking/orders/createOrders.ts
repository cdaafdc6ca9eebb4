import { nth } from '../../../../domain/collections/lists.ts';
import type { OrderInput } from '../../../../domain/orders/input.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { startAllOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { repeatRefusal } from '../../lifecycle/orders/storeOrders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach, onlyOutcome, withAccepted } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { placingTurns } from '../addresses/placeOrders.ts';
import { NoTimeFor } from '../hours/keepHours.ts';
import type { OrderDraft } from './draftOrder.ts';
import { draftOrder, ownersOf } from './draftOrder.ts';
import type { LookUps } from './lookUps.ts';
import { lookUpsFor } from './lookUps.ts';
import { storeDrafts } from './storeDrafts.ts';

export interface OrderRequest {
  /** Without one, the order is the API key's company's, or else the site's. */
  company_id?: number | null;
  order: OrderInput;
}

/** Stores the drafts, and sends each order the way of its policy. */
export async function bookDrafts(work: Work, drafts: readonly OrderDraft[]): Promise<Outcome<OrderRow>[]> {
  const starts = (await storeDrafts(work, drafts)).map((order, index) =>
    order instanceof Refusal ? order : { order, settings: nth(drafts, index).settings },
  );
  return withAccepted(starts, (stored) => startAllOnPolicy(work, stored));
}

/** An order that took the last place, and is sent again, is told that it is a repeat and not that the slot is full. */
async function asRepeat(
  work: Work,
  { company_id, order }: OrderRequest,
  lookUps: LookUps,
): Promise<Refusal | undefined> {
  const { company } = await ownersOf(work, company_id, order, lookUps);
  return repeatRefusal(work, company.id, order.external_id);
}

export async function createOrders(
  work: Work,
  requests: readonly OrderRequest[],
): Promise<Outcome<OrderRow>[]> {
  const lookUps = lookUpsFor(
    work,
    requests.map(({ order }) => order),
  );
  const outcomes: Outcome<OrderRow>[] = [];
  for (const turn of placingTurns(requests)) {
    const drafts = await attemptEach(turn, ({ company_id, order }) =>
      draftOrder(work, company_id, order, lookUps).catch(async (error: unknown) => {
        throw (error instanceof NoTimeFor && (await asRepeat(work, { company_id, order }, lookUps))) || error;
      }),
    );
    outcomes.push(...(await withAccepted(drafts, (drafted) => bookDrafts(work, drafted))));
  }
  return outcomes;
}

export const createOrder = async (
  work: Work,
  company_id: number | null,
  order: OrderInput,
): Promise<OrderRow> => onlyOutcome(await createOrders(work, [{ company_id, order }]));
