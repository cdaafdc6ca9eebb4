import * as z from 'zod';
import { email, line, password } from '../../../../domain/entities/fields.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import { createRecord } from '../../platform/records/saveRecord.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { issueOneTimeToken, spendOneTimeToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { users } from '../users/rules.ts';
import type { Caller } from './accessLog.ts';
import { type SignedIn, startSession } from './sessions.ts';

const LINK_MINUTES = 24 * 60;

export const firstAdminInput = z.object({
  first_name: line(),
  last_name: line(),
  email: email(),
  password: password(),
  password_confirmation: password(),
});
type FirstAdmin = z.output<typeof firstAdminInput>;

/** The answer holds until the transaction ends, so that two servers starting together make one admin. */
async function hasAdmin(work: Work): Promise<boolean> {
  await lockNamed(work.db, 'first admin');
  return Boolean(
    await work.db.selectFrom('users').select('id').where('user_type', '=', 'admin').executeTakeFirst(),
  );
}

/** On a store with no admin, makes the given one; with none given, returns a link for making one. */
export async function welcomeFirstAdmin(work: Work, admin: FirstAdmin | undefined): Promise<string | null> {
  if (await hasAdmin(work)) return null;
  if (!admin)
    return `${work.publicUrl}/auth/setup?token=${await issueOneTimeToken(work, 'first_admin', null, LINK_MINUTES)}`;
  await createRecord(work, users, { ...admin, user_type: 'admin' });
  return null;
}

export async function claimFirstAdmin(
  work: Work,
  caller: Caller,
  token: string,
  user: FirstAdmin,
): Promise<SignedIn> {
  await spendOneTimeToken(work, 'first_admin', token);
  if (await hasAdmin(work)) throw conflict('admin_exists');
  const { id } = await createRecord(work, users, { ...user, user_type: 'admin' });
  return startSession(work, id, caller);
}
