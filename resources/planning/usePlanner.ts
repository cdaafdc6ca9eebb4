import { type UseQueryResult, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { call } from '../../dataProviders/http.ts';
import { fetchPlan, type PlanAddress } from '../../dataProviders/planning.ts';
import type { Body } from '../../domain/api/calls.ts';
import type { DayPlan, PlanProgress } from '../../domain/dispatch/drafts.ts';
import type { CommittedPlan } from '../../domain/dispatch/planning.ts';

type Step<Name extends 'plan' | 'move' | 'route'> = Omit<Body<`POST /plans/{day}/${Name}`>, 'stamp'>;
export type Asked = Step<'plan'>;

export interface Planner {
  address: PlanAddress;
  query: UseQueryResult<DayPlan>;
  /** Who else has the plan open. */
  others: string[];
  progress?: PlanProgress;
  error: Error | null;
  isBusy: boolean;
  committed?: CommittedPlan;
  plan: (asked: Asked) => void;
  planOnEstimate: () => void;
  cancel: () => void;
  move: (move: Step<'move'>) => void;
  editRoute: (edit: Step<'route'>) => void;
  undo: () => void;
  discard: () => void;
  commit: () => void;
}

const PRESENCE_MS = 4000;

/** Says that the plan is open here, and calls `onChange` when it would read differently. */
function usePresence(address: PlanAddress, onChange: () => void): string[] {
  const { data } = useQuery({
    queryKey: ['plan_presence', address],
    queryFn: () => call('PUT /plans/{day}/presence', address),
    refetchInterval: PRESENCE_MS,
    gcTime: 0,
  });
  const changed = useEffectEvent(onChange);
  const pulse = data?.pulse;
  useEffect(() => {
    if (pulse) changed();
  }, [pulse]);
  return data?.others ?? [];
}

export function usePlanner(address: PlanAddress): Planner {
  const queryClient = useQueryClient();
  const queryKey = ['plans', 'day', address];
  const query = useQuery({
    queryKey,
    queryFn: () => call('GET /plans/{day}', address),
    gcTime: 0,
  });
  const refresh = (): Promise<void> =>
    queryClient.invalidateQueries({ queryKey: ['plans'] }, { cancelRefetch: false });
  const others = usePresence(address, refresh);
  const [progress, setProgress] = useState<PlanProgress>();
  const [committed, setCommitted] = useState<CommittedPlan>();
  const asked = useRef({ terms: {} as Asked, stop: new AbortController() });
  useEffect(() => () => asked.current.stop.abort(), []);

  const step = useMutation({
    async mutationFn(act: (stamp: string) => Promise<DayPlan | undefined>) {
      const plan = await act(query.data?.stamp ?? '');
      await queryClient.cancelQueries({ queryKey });
      if (plan) queryClient.setQueryData(queryKey, plan);
      if (plan) setCommitted(undefined);
      await queryClient.invalidateQueries({ queryKey: plan ? ['plans', 'week'] : ['plans'] });
    },
  });

  async function plan(stamp: string, terms: Asked): Promise<DayPlan | undefined> {
    const stop = new AbortController();
    asked.current = { terms, stop };
    setProgress({ stage: 'travel', done: 0 });
    try {
      return await fetchPlan(address, { ...terms, stamp }, stop.signal, setProgress);
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      setProgress(undefined);
    }
  }

  async function commit(stamp: string): Promise<undefined> {
    setCommitted(await call('POST /plans/{day}/commit', { ...address, body: { stamp } }));
    for (const resource of ['runs', 'orders']) queryClient.invalidateQueries({ queryKey: [resource] });
  }

  const plain = (name: 'undo' | 'discard') => (): void =>
    step.mutate((stamp) => call(`POST /plans/{day}/${name}`, { ...address, body: { stamp } }));
  return {
    ...{ address, query, others, progress, committed, error: step.error, isBusy: step.isPending },
    plan: (terms) => step.mutate((stamp) => plan(stamp, terms)),
    planOnEstimate: () => step.mutate((stamp) => plan(stamp, { ...asked.current.terms, use_estimate: true })),
    cancel: () => asked.current.stop.abort(),
    move: (move) =>
      step.mutate((stamp) => call('POST /plans/{day}/move', { ...address, body: { ...move, stamp } })),
    editRoute: (edit) =>
      step.mutate((stamp) => call('POST /plans/{day}/route', { ...address, body: { ...edit, stamp } })),
    undo: plain('undo'),
    discard: plain('discard'),
    commit: () => step.mutate(commit),
  };
}
