import * as z from 'zod';
import { user } from '../../../../domain/entities/user.ts';
import type { Row } from '../../../db/expressions.ts';
import { limitFailures } from '../../platform/limits/limitFailures.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { transact, type Work } from '../../platform/work/work.ts';
import { users } from '../users/rules.ts';
import type { Caller } from './accessLog.ts';
import { newPasswordInput } from './passwordReset.ts';
import { passwordMatches } from './passwords.ts';
import { type SignedIn, startSession } from './sessions.ts';

export const profileInput = z
  .object(user.writable)
  .pick({ first_name: true, last_name: true, mobile: true, language: true })
  .partial();

export const ownPasswordInput = z.object({ current_password: z.string().max(1024) });

export const passwordChangeInput = newPasswordInput.extend(ownPasswordInput.shape);

/** Anyone may change these fields of their own record, whatever their role and scope. The audit log still names them. */
export async function updateOwnRecord(work: Work, viewer: Viewer, changes: Row): Promise<void> {
  await updateRecord(
    { ...work, actor: { ...viewer, role: 'admin', areaIds: null } },
    users,
    viewer.id,
    changes,
  );
}

/** Asked again before a change to how they sign in, as the screen may have been left open. */
export async function checkOwnPassword(app: App, viewer: Viewer, password: string): Promise<void> {
  const own = app.db.selectFrom('users').select('password_hash').where('id', '=', viewer.id);
  const { password_hash } = await own.executeTakeFirstOrThrow();
  const limit = { name: 'passwords of a session', key: viewer.sessionId, failures: 20, seconds: 15 * 60 };
  await limitFailures(app, [limit], async () => {
    if (!(await passwordMatches(password, password_hash)))
      throw invalid({ current_password: 'wrong_password' });
  });
}

/** Every session ends, and the caller gets a new one. */
export async function changeOwnPassword(
  app: App,
  viewer: Viewer,
  caller: Caller,
  { current_password, ...changes }: z.output<typeof passwordChangeInput>,
): Promise<SignedIn> {
  await checkOwnPassword(app, viewer, current_password);
  return transact(app, viewer, async (work) => {
    await updateOwnRecord(work, viewer, changes);
    return startSession(work, viewer.id, caller);
  });
}
