import type { App } from './app.ts';
import { log } from './log.ts';

/**
 * Work that falls due with time. A duty finds what is due in the database and holds nothing in memory, so
 * a restart loses nothing, and it must be safe for two servers to run it at once.
 */
export interface Duty {
  name: string;
  everySeconds: number;
  run: (app: App) => Promise<void>;
}

function repeat(app: App, duty: Duty): () => Promise<void> {
  let running = Promise.resolve();
  let isStopped = false;
  const turn = (): void => {
    running = duty
      .run(app)
      .catch((error: unknown) =>
        log.error({ err: error, duty: duty.name }, 'A duty failed and will run again'),
      )
      .then(() => {
        if (!isStopped) timer = setTimeout(turn, duty.everySeconds * 1000);
      });
  };
  let timer = setTimeout(turn, Math.min(duty.everySeconds, 60) * 1000);

  return () => {
    isStopped = true;
    clearTimeout(timer);
    return running;
  };
}

/** Returns a function that stops the duties and waits for those under way. */
export function startDuties(app: App, duties: readonly Duty[]): () => Promise<void> {
  const stops = duties.map((duty) => repeat(app, duty));
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}
