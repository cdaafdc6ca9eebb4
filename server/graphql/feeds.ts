import { EventEmitter, on } from 'node:events';
import { chunksOf, keyedById } from '../../domain/collections/lists.ts';
import type { DriverPosition } from '../../domain/dispatch/drivers.ts';
import { ENTITIES } from '../../domain/entities/index.ts';
import type { Order } from '../../domain/entities/order.ts';
import type { Topic } from '../db/bus.ts';
import { readLeanOrders, readOrders } from '../modules/lifecycle/orders/orderSource.ts';
import { ROWS_A_PIECE } from '../modules/platform/records/inPieces.ts';
import type { App } from '../modules/platform/work/app.ts';
import { reading } from '../modules/platform/work/work.ts';
import { log } from '../runtime/log.ts';

const BATCH_MILLISECONDS = 60;
export const MOST_BATCHES_BEHIND = 200;

/** Gathers a burst into one batch, and loads it once for all subscribers. Batches go out in order. */
export class Feed<In, Out> {
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  private readonly waiting = new Set<In>();
  private sending = Promise.resolve();

  constructor(
    private readonly load: (items: In[]) => Promise<Out[]> | Out[],
    private readonly largest = Number.MAX_SAFE_INTEGER,
  ) {}

  add = (items: In[]): void => {
    if (this.emitter.listenerCount('batch') === 0) return;
    if (this.waiting.size === 0) setTimeout(this.queueSend, BATCH_MILLISECONDS).unref();
    for (const item of items) this.waiting.add(item);
  };

  private queueSend = (): void => {
    this.sending = this.sending
      .then(this.send)
      .catch((error: unknown) => log.error({ err: error }, 'A live update failed'));
  };

  private send = async (): Promise<void> => {
    const items = [...this.waiting];
    this.waiting.clear();
    // The last subscriber may have left meanwhile, as all do when the server closes.
    for (const some of chunksOf(items, this.largest))
      if (this.emitter.listenerCount('batch') > 0) this.emitter.emit('batch', await this.load(some));
  };

  /**
   * `select` gives one subscriber's part of a batch. An empty part is not sent.
   * `drop` is called when the subscriber has fallen too far behind.
   */
  watch<T>(drop: () => void, select: (batch: Out[]) => Promise<T[]> | T[]): AsyncIterableIterator<T[]> {
    const { emitter } = this;
    const batches = on(emitter, 'batch');
    let behind = 0;
    const count = (): void => {
      if (++behind > MOST_BATCHES_BEHIND) void watcher.return?.().then(drop);
    };
    emitter.on('batch', count);
    const watcher: AsyncIterableIterator<T[]> = {
      async next() {
        for (;;) {
          const { done, value } = await batches.next();
          if (done) return { done, value: undefined };
          behind--;
          const part = await select(value[0]);
          if (part.length > 0) return { done: false, value: part };
        }
      },
      // Not a generator, which could not be ended while it waits for a batch.
      async return() {
        emitter.off('batch', count);
        return (await batches.return?.()) as IteratorReturnResult<undefined>;
      },
      [Symbol.asyncIterator]: () => watcher,
    };
    return watcher;
  }
}

export interface Feeds {
  /** Without baskets and metadata, which few subscribers ask for. */
  orders: Feed<number, Order>;
  wholeOrders: Feed<number, Order>;
  positions: Feed<DriverPosition, DriverPosition>;
  /** The names of the tables that changed. */
  tables: Feed<string, string>;
}

const WATCHED_TABLES = [
  'statements',
  ...ENTITIES.map(({ name }) => name as Topic),
  'driver_messages',
  'driver_states',
  'object_settings',
] as const;

export function createFeeds(app: App): Feeds {
  const feeds: Feeds = {
    orders: new Feed((ids) => readLeanOrders(reading(app, null), ids)),
    wholeOrders: new Feed((ids) => readOrders(reading(app, null), ids), ROWS_A_PIECE),
    positions: new Feed((positions) => [...keyedById(positions).values()]),
    tables: new Feed((names) => names),
  };
  app.bus.on('orders', feeds.orders.add);
  app.bus.on('orders', feeds.wholeOrders.add);
  app.bus.on('positions', feeds.positions.add);
  for (const table of WATCHED_TABLES) app.bus.on(table, () => feeds.tables.add([table]));
  return feeds;
}
