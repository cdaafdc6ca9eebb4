import type { Instant } from '../domain/instants.ts';
import type { App } from './app.ts';
import { Announcements } from './db/bus.ts';
import { isDeadlock } from './db/faults.ts';
import type { Db } from './db/tables.ts';
import type { Actor } from './viewer.ts';

/** What a query needs. It sees the records that `actor` may see. */
export interface Reading {
  db: Db;
  actor: Actor;
  now: Instant;
  publicUrl: string;
}

/**
 * One transaction, and all that a command gets. Use no other connection inside it, and wait for nothing
 * outside: the embedded store has one connection, and everyone else is queueing for it.
 */
export interface Work extends Reading {
  /** Subscribers on every server hear of it once the transaction commits, and never if it does not. */
  announce: Announcements['add'];
}

export const reading = (app: App, actor: Actor): Reading => ({
  db: app.db,
  actor,
  now: app.clock(),
  publicUrl: app.publicUrl,
});

/** The same transaction, for a step that the actor caused but could not take alone. */
export const asSystem = <R extends Reading>(work: R): R => ({ ...work, actor: null });

const ATTEMPTS = 4;

export async function transact<T>(app: App, actor: Actor, command: (work: Work) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await app.db.transaction().execute(async (db) => {
        const announcements = new Announcements();
        const result = await command({ ...reading(app, actor), db, announce: announcements.add });
        await announcements.send(db);
        return result;
      });
    } catch (error) {
      // PostgreSQL ends one side of a deadlock. That side changed nothing, so it can simply run again.
      if (attempt === ATTEMPTS || !isDeadlock(error)) throw error;
    }
  }
}
