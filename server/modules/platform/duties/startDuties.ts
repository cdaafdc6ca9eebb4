import { log } from '../../../runtime/log.ts';
import type { App } from '../work/app.ts';
import type { Duty } from './duty.ts';
import { watchForJumps } from './steadyClock.ts';
import { enrolDuty, takeTurn } from './turns.ts';

/** Every server runs a quicker duty. Of one this slow, each turn goes to one server. */
export const SLOW_SECONDS = 60;
const LOOK_FOR_TURN_SECONDS = 2;

/** A duty that takes long rests longer, so that requests keep most of the store's time. */
const REST_PER_WORK = 4;
const LONGEST_REST_MILLISECONDS = 4000;

/** Duties that came round together would each open a connection, and requests would then get the cold ones. */
const STAGGER_MILLISECONDS = 45;

function repeat(app: App, duty: Duty, place: number): () => Promise<void> {
  let running = Promise.resolve();
  let isStopped = false;
  let isRunning = false;
  let isWanted = false;
  const turn = (): void => {
    [isRunning, isWanted] = [true, false];
    const started = performance.now();
    running = duty
      .run(app)
      .catch((error: unknown) =>
        log.error({ err: error, duty: duty.name }, 'A duty failed and will run again'),
      )
      .then(() => {
        const rest = Math.min(REST_PER_WORK * (performance.now() - started), LONGEST_REST_MILLISECONDS);
        isRunning = false;
        if (!isStopped) timer = setTimeout(turn, isWanted ? 0 : Math.max(duty.everySeconds * 1000, rest));
      });
  };
  let timer = setTimeout(turn, duty.everySeconds * 1000 + place * STAGGER_MILLISECONDS);
  const wake = (): void => {
    isWanted = true;
    if (isRunning) return;
    clearTimeout(timer);
    turn();
  };
  const stopListening = duty.wokenBy && app.bus.on(duty.wokenBy, wake);

  return () => {
    isStopped = true;
    stopListening?.();
    clearTimeout(timer);
    return running;
  };
}

async function inTurns(app: App, duty: Duty): Promise<Duty> {
  await enrolDuty(app, duty);
  const isClockSteady = watchForJumps(app);
  const run = async (): Promise<void> => {
    if (!duty.needsSteadyClock || isClockSteady()) await takeTurn(app, duty);
  };
  return { name: duty.name, everySeconds: LOOK_FOR_TURN_SECONDS, run };
}

/**
 * Each duty has a loop of its own, so that none holds up another. Returns a function that stops them and waits
 * for those under way.
 */
export async function startDuties(app: App, duties: readonly Duty[]): Promise<() => Promise<void>> {
  const loops = await Promise.all(
    duties.map((duty) => (duty.everySeconds < SLOW_SECONDS ? duty : inTurns(app, duty))),
  );
  const stops = loops.map((duty, place) => repeat(app, duty, place));
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}
