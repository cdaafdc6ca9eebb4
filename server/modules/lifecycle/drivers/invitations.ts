import { sql } from 'kysely';
import { type InvitationStatus, OPEN_INVITATION_STATUSES } from '../../../../domain/dispatch/runs.ts';
import type { OpenInvitation } from '../../../../domain/field/driverDay.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

type Match = { order_ids: number[] } | { run_id: number; user_id?: number } | { user_id: number };

/** Literals, so that the store can use its index of open invitations. */
export const IS_OPEN_INVITATION = sql<boolean>`status in (${sql.join(OPEN_INVITATION_STATUSES.map((each) => sql.lit(each)))})`;

export async function withdrawInvitations(work: Work, match: Match): Promise<void> {
  if ('order_ids' in match && match.order_ids.length === 0) return;
  const closed = await work.db
    .updateTable('invitations')
    .set((row) => ({
      status: row
        .case()
        .when('expires_at', '<=', work.now)
        .then('expired' as const)
        .else('withdrawn' as const)
        .end(),
    }))
    .where((row) => ('order_ids' in match ? isAnyOf('order_id', match.order_ids) : row.and(match)))
    .where('status', 'in', OPEN_INVITATION_STATUSES)
    .returning('id')
    .execute();
  for (const { id } of closed) work.announce('invitations', id);
}

/** The caller holds the lock of the invitation's order or run. */
export async function recordAnswer(
  work: Work,
  invitation: { id: number; status: InvitationStatus; expires_at: Instant },
  status: 'accepted' | 'declined',
): Promise<void> {
  if (!OPEN_INVITATION_STATUSES.includes(invitation.status) || invitation.expires_at <= work.now)
    throw conflict('invitation_closed');
  await work.db
    .updateTable('invitations')
    .set({ status, answered_at: work.now })
    .where('id', '=', invitation.id)
    .execute();
  work.announce('invitations', invitation.id);
}

/** A driver's open invitations, which count as seen from now on. */
export async function showInvitations(work: Work, driverId: number): Promise<OpenInvitation[]> {
  const open = await work.db
    .selectFrom('invitations')
    .select(['id', 'order_id', 'run_id', 'expires_at', 'status'])
    .where('user_id', '=', driverId)
    .where('status', 'in', OPEN_INVITATION_STATUSES)
    .where('expires_at', '>', work.now)
    .orderBy('id')
    .execute();
  const unseen = open.filter(({ status }) => status === 'sent').map(({ id }) => id);
  if (unseen.length > 0) {
    await work.db
      .updateTable('invitations')
      .set({ status: 'waiting' })
      .where('id', 'in', unseen)
      .where('status', '=', 'sent')
      .execute();
  }
  return open.map(({ status: _, ...invitation }) => invitation);
}
