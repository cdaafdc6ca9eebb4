import { nth } from '../../../../domain/collections/lists.ts';
import type { OrderInput } from '../../../../domain/orders/input.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { startAllOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach, onlyOutcome, withAccepted } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { placingTurns } from '../addresses/placeOrders.ts';
import type { OrderDraft } from './draftOrder.ts';
import { draftOrder } from './draftOrder.ts';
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
      draftOrder(work, company_id, order, lookUps),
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
