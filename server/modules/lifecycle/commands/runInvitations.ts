import { sql } from 'kysely';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { Work } from '../../platform/work/work.ts';
import { IS_OPEN_INVITATION, recordAnswer, withdrawInvitations } from '../drivers/invitations.ts';
import { changing } from '../runs/change.ts';

// A run's status says whether it is on offer, so each change to its invitations settles it.

function changingInvitations(work: Work, runId: number, write: () => Promise<void>): Promise<void> {
  return changing(work, async (change) => {
    await write();
    change.unsettled.runIds.add(runId);
  });
}

export const offerRun = (work: Work, run_id: number, user_id: number, expires_at: Instant): Promise<void> =>
  changingInvitations(work, run_id, async () => {
    await withdrawInvitations(work, { run_id, user_id });
    const { id } = await work.db
      .insertInto('invitations')
      .values({ run_id, user_id, created_at: work.now, expires_at })
      .returning('id')
      .executeTakeFirstOrThrow();
    work.announce('invitations', id);
  });

export const declineRun = (
  work: Work,
  runId: number,
  invitation: Parameters<typeof recordAnswer>[1],
): Promise<void> => changingInvitations(work, runId, () => recordAnswer(work, invitation, 'declined'));

export const expireRunOffers = (work: Work, runId: number): Promise<void> =>
  changingInvitations(work, runId, async () => {
    const closed = await work.db
      .updateTable('invitations')
      .set({ status: 'expired' })
      .where(sql<boolean>`run_id = ${runId} and ${IS_OPEN_INVITATION} and expires_at <= ${work.now}`)
      .returning('id')
      .execute();
    for (const { id } of closed) work.announce('invitations', id);
  });
