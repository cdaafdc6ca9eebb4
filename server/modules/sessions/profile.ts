import * as z from 'zod';
import { user } from '../../../domain/entities/user.ts';
import type { App } from '../../app.ts';
import type { Row } from '../../db/expressions.ts';
import { invalid } from '../../problems.ts';
import type { Viewer } from '../../viewer.ts';
import { transact, type Work } from '../../work.ts';
import { updateRecord } from '../records/saveRecord.ts';
import { users } from '../users/keeper.ts';
import { newPasswordInput } from './passwordReset.ts';
import { passwordMatches } from './passwords.ts';
import { type SignedIn, startSession } from './sessions.ts';

export const profileInput = z
  .object(user.writable)
  .pick({ first_name: true, last_name: true, mobile: true, language: true })
  .partial();

export const passwordChangeInput = newPasswordInput.extend({ current_password: z.string().max(1024) });

/** Anyone may change these fields of their own record, whatever their role and scope. The audit log still names them. */
export async function updateOwnRecord(work: Work, viewer: Viewer, changes: Row): Promise<void> {
  await updateRecord(
    { ...work, actor: { ...viewer, role: 'admin', areaIds: null } },
    users,
    viewer.id,
    changes,
  );
}

/** Every session ends, and the caller gets a new one. */
export async function changeOwnPassword(
  app: App,
  viewer: Viewer,
  { current_password, ...changes }: z.output<typeof passwordChangeInput>,
): Promise<SignedIn> {
  const own = app.db.selectFrom('users').select('password_hash').where('id', '=', viewer.id);
  const { password_hash } = await own.executeTakeFirstOrThrow();
  if (!(await passwordMatches(current_password, password_hash)))
    throw invalid({ current_password: 'wrong_password' });
  return transact(app, viewer, async (work) => {
    await updateOwnRecord(work, viewer, changes);
    return startSession(work, viewer.id);
  });
}
