import { EventEmitter } from 'node:events';
import { sql } from 'kysely';
import { chunksOf } from '../../domain/collections/lists.ts';
import type { DriverPosition } from '../../domain/dispatch/drivers.ts';
import { CHANNEL, type Connection } from './connection.ts';
import type { Database, Db } from './tables.ts';

/** A table's name announces the ids of its changed rows; `sessions` those of the users whose access changed. */
export type Topic = keyof Database;
export type ItemOf<T extends Topic> = T extends 'positions' ? DriverPosition : number;

export interface Bus {
  /** Each returns a function that stops listening. */
  on: <T extends Topic>(topic: T, listener: (items: ItemOf<T>[]) => void) => () => void;
  /** Announcements were missed, so whatever was built from them is stale. */
  onGap: (listener: () => void) => () => void;
  /** Fails unless the store answers. The bus needs none of the connections that requests use, and nor does this. */
  check: Connection['check'];
}

/** A notification holds 8,000 bytes. */
const itemsPerMessage = (topic: Topic): number => (topic === 'positions' ? 50 : 500);

/** What one transaction has to tell. NOTIFY holds it back until the commit. */
export class Announcements {
  private readonly items = new Map<Topic, Set<unknown>>();

  add = <T extends Topic>(topic: T, item: ItemOf<T>): void => {
    this.items.set(topic, (this.items.get(topic) ?? new Set()).add(item));
  };

  async send(db: Db): Promise<void> {
    const payloads = [...this.items].flatMap(([topic, all]) =>
      chunksOf([...all], itemsPerMessage(topic)).map((some) => JSON.stringify([topic, some])),
    );
    if (payloads.length === 0) return;
    await sql`select pg_notify(${CHANNEL}, payload) from unnest(${payloads}::text[]) as payload`.execute(db);
  }
}

export async function createBus({ listen, check }: Pick<Connection, 'listen' | 'check'>): Promise<Bus> {
  const emitter = new EventEmitter().setMaxListeners(0);
  await listen({
    onMessage: (payload) => emitter.emit(...(JSON.parse(payload) as [Topic, unknown[]])),
    onGap: () => emitter.emit('gap'),
  });

  function on<A>(event: string, listener: (argument: A) => void): () => void {
    emitter.on(event, listener);
    return () => emitter.off(event, listener);
  }
  return { on, check, onGap: (listener) => on('gap', listener) };
}
