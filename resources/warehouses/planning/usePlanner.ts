import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { call } from '../../../dataProviders/http.ts';
import { fetchDraft } from '../../../dataProviders/planning.ts';
import {
  type CommittedPlan,
  type Draft,
  orderIdsOf,
  type PlanProgress,
  type RouteOutline,
} from '../../../domain/dispatch/planning.ts';

interface Open {
  draft: Draft;
  /** What it was asked with, narrowed to its own orders. */
  terms: object;
}

export interface Planner extends Partial<Open> {
  progress?: PlanProgress;
  error: Error | null;
  isBusy: boolean;
  committed?: CommittedPlan;
  /** The `kept` routes stay as they are, and come first. */
  plan: (terms: object, kept?: RouteOutline[]) => void;
  planOnEstimate: () => void;
  cancel: () => void;
  rearrange: (routes: RouteOutline[]) => void;
  commit: () => void;
  discard: () => void;
}

export function usePlanner(warehouseId: number): Planner {
  const [open, setOpen] = useState<Open>();
  const [progress, setProgress] = useState<PlanProgress>();
  const [committed, setCommitted] = useState<CommittedPlan>();
  const asked = useRef({ terms: {}, kept: [] as RouteOutline[], stop: new AbortController() });
  const step = useMutation({ mutationFn: (act: () => Promise<void>) => act() });
  useEffect(() => () => asked.current.stop.abort(), []);

  async function plan(terms: object, kept: RouteOutline[]): Promise<void> {
    const stop = new AbortController();
    asked.current = { terms, kept, stop };
    setCommitted(undefined);
    setProgress({ stage: 'travel', done: 0 });
    try {
      const draft = await fetchDraft(warehouseId, { ...terms, routes: kept }, stop.signal, setProgress);
      setOpen({ draft, terms: { ...terms, cutoff_time: null, order_ids: draft.orders.map(({ id }) => id) } });
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      setProgress(undefined);
    }
  }

  /** The versions stay those that were planned, so that a change made meanwhile is still reported. */
  async function rearrange({ draft, terms }: Open, routes: RouteOutline[]): Promise<void> {
    const timed = await call('POST /warehouses/{id}/plan/time', {
      params: { id: warehouseId },
      body: { ...terms, routes },
    });
    const unplanned = timed.unplanned.map(
      (each) => draft.unplanned.find(({ order_id }) => order_id === each.order_id) ?? each,
    );
    setOpen({ terms, draft: { ...timed, orders: draft.orders, unplanned } });
  }

  async function commit({ draft }: Open): Promise<void> {
    const versions = new Map(draft.orders.map(({ id, version }) => [id, version]));
    const routes = draft.routes.map((route) => ({
      starts_at: route.starts_at,
      user_id: route.user_id,
      orders: orderIdsOf(route).map((id) => ({ id, version: Number(versions.get(id)) })),
    }));
    setCommitted(
      await call('POST /warehouses/{id}/plan/commit', { params: { id: warehouseId }, body: { routes } }),
    );
    setOpen(undefined);
  }

  return {
    ...{ ...open, progress, committed, error: step.error, isBusy: step.isPending },
    plan: (terms, kept = []) => step.mutate(() => plan(terms, kept)),
    planOnEstimate: () =>
      step.mutate(() => plan({ ...asked.current.terms, use_estimate: true }, asked.current.kept)),
    cancel: () => asked.current.stop.abort(),
    rearrange: (routes) => open && step.mutate(() => rearrange(open, routes)),
    commit: () => open && step.mutate(() => commit(open)),
    discard: () => setOpen(undefined),
  };
}
