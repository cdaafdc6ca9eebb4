// Apart from the reply shapes in `runs.ts`, which the console would otherwise load as it starts.

export const RUN_STATUSES = [
  'created',
  'invited',
  'assigned',
  'out_on_road',
  'completed',
  'cancelled',
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const OPEN_RUN_STATUSES: readonly RunStatus[] = ['created', 'invited', 'assigned', 'out_on_road'];

/** What becomes of the unfinished orders of a cancelled run. */
export const CANCEL_ACTIONS = ['leave_open', 'mark_complete', 'cancel'] as const;
export type CancelAction = (typeof CANCEL_ACTIONS)[number];

interface RunFacts {
  hasDriver: boolean;
  hasOpenInvitation: boolean;
  hasLeft: boolean;
  openStops: number;
  doneStops: number;
  /** A live run exists only to hold a driver's orders; a planned one may wait, empty, to be filled. */
  isLive: boolean;
}

/** A run's status follows from its driver and stops. Only cancelling is a decision. */
export function runStatusOf(run: RunFacts): RunStatus {
  if (run.openStops === 0 && run.doneStops > 0) return 'completed';
  if (run.openStops === 0 && run.isLive) return 'cancelled';
  if (run.hasDriver) return run.hasLeft ? 'out_on_road' : 'assigned';
  return run.hasOpenInvitation ? 'invited' : 'created';
}
