import type { Work } from '../../platform/work/work.ts';

/**
 * After any change to what a user may see. Links into their account end, as do those that they made for others.
 * Each request reads their reach afresh, and their sockets are told to.
 */
export async function endLinks(work: Work, userId: number): Promise<void> {
  await work.db
    .deleteFrom('one_time_tokens')
    .where((row) => row.or({ user_id: userId, maker_id: userId }))
    .execute();
  work.announce('sessions', userId);
}

/**
 * Offers name addresses, so a phone that is signed out gets none, and nor does its tracker speak for the driver any
 * longer. One that is signed in subscribes again, and shows that its tracker needs setting up.
 */
export async function endBackground({ db }: Work, user_id: number): Promise<void> {
  await db.deleteFrom('push_subscriptions').where('user_id', '=', user_id).execute();
  await db
    .updateTable('driver_states')
    .set({ tracker_hash: null, tracker_heard_at: null })
    .where('user_id', '=', user_id)
    .execute();
}

/** Ends all that a user has open. A wiped session opens nothing, and stays so that its phone is still told. */
export async function endAccess(work: Work, user_id: number): Promise<void> {
  const { db } = work;
  await db
    .deleteFrom('sessions')
    .where((row) => row.and({ user_id, wiped: false }))
    .execute();
  await endBackground(work, user_id);
  await endLinks(work, user_id);
}
