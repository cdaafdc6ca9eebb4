import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '../../../../domain/geo/points.ts';
import { elapsed } from '../../../runtime/elapsed.ts';
import { log } from '../../../runtime/log.ts';
import { type Road, type Router, RouterDown, type Table } from './router.ts';

/** A router that has been silent for so long is busy, and nobody else waits for it until it speaks. */
const PATIENCE_MS = 750;

/** Keeps track of whether a router is worth waiting for. */
export class WatchedRouter implements Router {
  readonly block: Router['block'];
  private failure?: { error: RouterDown; until: number };
  private heardAt = 0;
  private isBusy = false;

  /** After a failure, single routes fail at once for `restMs`, so that orders do not each wait for a dead router. */
  constructor(
    private readonly router: Router,
    private readonly restMs: number,
  ) {
    this.block = router.block;
  }

  get isReady(): boolean {
    return !this.isBusy && !this.isResting;
  }

  private get isResting(): boolean {
    return elapsed() < (this.failure?.until ?? 0);
  }

  table(sources: Point[], targets: Point[], signal?: AbortSignal): Promise<Table | null> {
    return this.watch(this.router.table(sources, targets, signal));
  }

  route(from: Point, to: Point): Promise<Road | null> {
    return this.isResting ? Promise.reject(this.failure?.error) : this.watch(this.router.route(from, to));
  }

  private async watch<T>(asking: Promise<T>): Promise<T> {
    try {
      const answer = await asking;
      this.failure = undefined;
      return answer;
    } catch (error) {
      if (!(error instanceof RouterDown)) throw error;
      if (!this.isResting) log.warn(error.params, 'The road router failed, so the estimate is used');
      this.failure = { error, until: elapsed() + this.restMs };
      throw error;
    } finally {
      this.heardAt = elapsed();
      this.isBusy = false;
    }
  }

  /** Waits for `asking` while the router goes on answering, but no longer than `mostMs`. Its failure is no error. */
  async waitFor(asking: Promise<unknown>, mostMs: number): Promise<void> {
    const settled = new AbortController();
    const outcome = asking.then(
      () => undefined,
      (error: unknown) => (error instanceof RouterDown ? undefined : { error }),
    );
    void outcome.then(() => settled.abort());
    const began = elapsed();
    while (!settled.signal.aborted) {
      const silence = Math.max(began, this.heardAt) + PATIENCE_MS - elapsed();
      const left = began + mostMs - elapsed();
      this.isBusy ||= silence <= 0;
      if (silence <= 0 || left <= 0) return;
      await sleep(Math.min(silence, left), undefined, { signal: settled.signal }).catch(() => {});
      // Had this process been the busy one, the answer would be waiting to be read.
      if (!settled.signal.aborted) await sleep(5);
    }
    const failure = await outcome;
    if (failure) throw failure.error;
  }
}
