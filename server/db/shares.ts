import { Kysely, PostgresDialect, type PostgresPoolClient } from 'kysely';
import type { Connection } from './connection.ts';
import { StoreBusy } from './faults.ts';
import { patientClient } from './locks.ts';
import type { Database, Db } from './tables.ts';

/** The server's own work, and whatever is not done in a caller's name. */
const SYSTEM = 'system';
const MOST_CONNECTIONS_A_CALLER = 4;
/** What a caller has used counts for less and less, and after a few times this for nothing. */
const MEMORY_MILLISECONDS = 2000;

interface Share {
  held: number;
  most: number;
  waiting: Set<() => void>;
  /** Milliseconds of a connection's time, as of `usedAt`. */
  used: number;
  usedAt: number;
}

const usedBy = ({ used, usedAt }: Share, now: number): number =>
  used * Math.exp((usedAt - now) / MEMORY_MILLISECONDS);

/** Gives each free connection to the waiting caller who has lately used the store least. */
class Shares {
  private readonly byCaller = new Map<string, Share>();
  private readonly queued = new Set<Share>();
  private held = 0;
  private isAboutToGrant = false;
  private sweptAt = 0;

  constructor(private readonly connection: Connection) {}

  async borrow(caller: string): Promise<PostgresPoolClient> {
    const share = this.shareOf(caller);
    if (this.isAboutToGrant || !this.hasRoomFor(share)) await this.wait(share);
    else this.take(share);
    const since = performance.now();
    const client = await this.connection.pool.connect().catch((error: unknown) => {
      this.giveBack(share, since);
      throw error;
    });
    const release = (): void => {
      client.release();
      this.giveBack(share, since);
    };
    return { query: client.query, release };
  }

  private shareOf(caller: string): Share {
    const known = this.byCaller.get(caller);
    if (known) return known;
    this.forgetIdle();
    const most = caller === SYSTEM ? this.connection.size : MOST_CONNECTIONS_A_CALLER;
    const share = { held: 0, most, waiting: new Set<() => void>(), used: 0, usedAt: 0 };
    this.byCaller.set(caller, share);
    return share;
  }

  private forgetIdle(): void {
    const longAgo = performance.now() - 5 * MEMORY_MILLISECONDS;
    if (this.sweptAt > longAgo) return;
    this.sweptAt = performance.now();
    for (const [caller, { held, waiting, usedAt }] of this.byCaller)
      if (held + waiting.size === 0 && usedAt < longAgo) this.byCaller.delete(caller);
  }

  private hasRoomFor(share: Share): boolean {
    return this.held < this.connection.size && share.held < share.most;
  }

  private take(share: Share): void {
    this.held++;
    share.held++;
  }

  private wait(share: Share): Promise<void> {
    const { longestWaitSeconds } = this.connection;
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        share.waiting.delete(grant);
        if (share.waiting.size === 0) this.queued.delete(share);
      };
      const grant = (): void => {
        leave();
        this.take(share);
        resolve();
      };
      const giveUp = (): void => {
        leave();
        reject(new StoreBusy());
      };
      const timer = longestWaitSeconds && setTimeout(giveUp, longestWaitSeconds * 1000);
      share.waiting.add(grant);
      this.queued.add(share);
    });
  }

  private giveBack(share: Share, since: number): void {
    const now = performance.now();
    Object.assign(share, { held: share.held - 1, used: usedBy(share, now) + now - since, usedAt: now });
    this.held--;
    if (this.queued.size === 0 || this.isAboutToGrant) return;
    // A request's next query comes within the same tick. Granting at once would put it behind someone's slow one.
    this.isAboutToGrant = true;
    setImmediate(() => this.grant());
  }

  private grant(): void {
    this.isAboutToGrant = false;
    for (let next = this.nextInLine(); next; next = this.nextInLine()) next.waiting.values().next().value?.();
  }

  private nextInLine(): Share | undefined {
    const now = performance.now();
    let next: Share | undefined;
    for (const share of this.queued)
      if (this.hasRoomFor(share) && (!next || usedBy(share, now) < usedBy(next, now))) next = share;
    return next;
  }
}

const sharers = new WeakMap<Db, (caller: string) => Db>();

/** The store, with its connections shared out fairly among the callers that `shareOf` names. */
export function sharedDb(connection: Connection): Db {
  const shares = new Shares(connection);
  const dbOf = (caller: string): Db => {
    const pool = { connect: () => patientClient(() => shares.borrow(caller)), end: connection.pool.end };
    return new Kysely<Database>({ dialect: new PostgresDialect({ pool }) });
  };
  const db = dbOf(SYSTEM);
  sharers.set(db, dbOf);
  return db;
}

/** The same store, on one caller's share of it. A transaction has its connection already, and stays as it is. */
export const shareOf = (db: Db, caller: string): Db => sharers.get(db)?.(caller) ?? db;
