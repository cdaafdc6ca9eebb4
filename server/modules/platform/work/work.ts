import pLimit from 'p-limit';
import type { Instant } from '../../../../domain/time/instants.ts';
import { Announcements } from '../../../db/bus.ts';
import { isDeadlock } from '../../../db/faults.ts';
import type { StoreLocation } from '../../../db/location.ts';
import { outwaitLocks } from '../../../db/locks.ts';
import { shareOf } from '../../../db/shares.ts';
import type { Db } from '../../../db/tables.ts';
import type { App } from './app.ts';
import type { Actor } from './viewer.ts';

/** What a query needs. It sees the records that `actor` may see. */
export interface Reading {
  db: Db;
  actor: Actor;
  now: Instant;
  publicUrl: string;
  /** This server's own places, by which its caches are found. */
  location: StoreLocation;
  /** Aborted once nobody waits for the answer. A transaction has none. */
  signal?: AbortSignal;
}

type Fetch = (outside: Reading) => Promise<unknown>;

export interface FetchingFirst extends Reading {
  /**
   * For a command that finds it needs something from outside. It goes on with a stand-in; its changes are then
   * rolled back, `fetch` fills a cache, and the command runs again. `outside` reads outside the transaction.
   * A transaction's fetches run at once, but those `inTurn` one after another.
   */
  fetchFirst: (fetch: Fetch, how?: { inTurn: boolean }) => void;
}

/**
 * One transaction, and all that a command gets. Use no other connection inside it, and wait for nothing
 * outside: the embedded store has one connection, and everyone else is queueing for it.
 */
export interface Work extends FetchingFirst {
  /** Subscribers on every server hear of it once the transaction commits, and never if it does not. */
  announce: Announcements['add'];
}

export const isInCommand = (reading: Reading): reading is FetchingFirst => 'fetchFirst' in reading;

export const isInTransaction = (reading: Reading): reading is Work => 'announce' in reading;

/** A caller who keeps the store busy waits behind those who do not. */
const dbFor = ({ db }: App, actor: Actor): Db =>
  actor ? shareOf(db, actor.apiKey ? `key ${actor.apiKey.id}` : `user ${actor.id}`) : db;

export const reading = (app: App, actor: Actor): Reading => ({
  db: dbFor(app, actor),
  actor,
  now: app.clock(),
  publicUrl: app.publicUrl,
  location: app.location,
});

/** The same transaction, for a step that the actor caused but could not take alone. */
export const asSystem = <R extends Reading>(work: R): R => ({ ...work, actor: null });

const ATTEMPTS = 5;
/** An address is looked up first, and then the road to it. The run after that stands. */
const FETCH_ROUNDS = 2;

type Asked = { fetch: Fetch; inTurn?: boolean };

function fetchAll(fetches: readonly Asked[], outside: () => Reading): Promise<unknown> {
  const oneAtATime = pLimit(1);
  const run = (fetch: Fetch): Promise<unknown> => fetch(outside());
  return Promise.all(fetches.map(({ fetch, inTurn }) => (inTurn ? oneAtATime(run, fetch) : run(fetch))));
}

/** Gives a query the `fetchFirst` of a command, so that a preview weighs what the command would. */
export async function readFetchingFirst<T>(
  from: Reading,
  query: (reading: Reading) => Promise<T>,
): Promise<T> {
  for (let rounds = 0; ; rounds++) {
    const fetches: Asked[] = [];
    const fetching: FetchingFirst = {
      ...from,
      fetchFirst: (fetch, how) => void fetches.push({ fetch, ...how }),
    };
    const answer = await query(fetching);
    if (fetches.length === 0 || rounds >= FETCH_ROUNDS) return answer;
    await fetchAll(fetches, () => from);
  }
}

/** As `transact`, but it gives up at the first lock that is not soon free. For work that others are waiting behind. */
export async function transactOnce<T>(
  app: App,
  actor: Actor,
  command: (work: Work) => Promise<T>,
): Promise<T> {
  // A driver's step waits for nothing outside, and makes do with the stand-in.
  let rounds = actor?.role === 'driver' ? FETCH_ROUNDS : 0;
  for (let attempt = 1; ; attempt++) {
    const fetches: Asked[] = [];
    const fetchFirst: Work['fetchFirst'] = (fetch, how) =>
      void (rounds >= FETCH_ROUNDS || fetches.push({ fetch, ...how }));
    try {
      return await dbFor(app, actor)
        .transaction()
        .execute(async (db) => {
          const announcements = new Announcements();
          const result = await command({
            ...reading({ ...app, db }, actor),
            announce: announcements.add,
            fetchFirst,
          });
          if (fetches.length > 0) throw new Error('Rolled back, to fetch first');
          await announcements.send(db);
          return result;
        });
    } catch (error) {
      if (fetches.length > 0) {
        await fetchAll(fetches, () => reading(app, actor));
        rounds++;
        continue;
      }
      // PostgreSQL ends one side of a deadlock. That side changed nothing, so it can simply run again.
      if (attempt >= ATTEMPTS || !isDeadlock(error)) throw error;
    }
  }
}

/** Runs `command` in one transaction. While another client holds what it needs, it is run again for a few seconds. */
export const transact = <T>(app: App, actor: Actor, command: (work: Work) => Promise<T>): Promise<T> =>
  outwaitLocks(() => transactOnce(app, actor, command));
