import type { Topic } from '../../../db/bus.ts';
import type { App } from '../work/app.ts';

/**
 * Work that falls due with time. A duty finds what is due in the database and holds nothing in memory, so
 * a restart loses nothing, and it must be safe for two servers to run it at once.
 */
export interface Duty {
  name: string;
  everySeconds: number;
  /** It also has a turn as soon as this is announced. */
  wokenBy?: Topic;
  /** What it does cannot be undone, so it has no turn while the clock may be ahead. */
  needsSteadyClock?: boolean;
  /** `isAsked` is for a turn that an admin asked for. */
  run: (app: App, turn?: { isAsked?: boolean }) => Promise<void>;
}
