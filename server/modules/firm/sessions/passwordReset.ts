import * as z from 'zod';
import { password } from '../../../../domain/entities/fields.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { notFound, Refusal } from '../../platform/refusals/refusal.ts';
import { issueOneTimeToken, spendOneTimeToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { users } from '../users/rules.ts';
import { endTwoStep } from './twoStep.ts';

const LINK_MINUTES = 60;

export const newPasswordInput = z.object({ password: password(), password_confirmation: password() });

export async function passwordResetLink(work: Work, userId: number): Promise<string> {
  return `${work.publicUrl}/auth/new-password?token=${await issueOneTimeToken(work, 'password_reset', userId, LINK_MINUTES)}`;
}

/** For the command line. Whoever can run that holds the store, so a disabled account or a lost authenticator is no bar. */
export async function unlockAccount(work: Work, email: string): Promise<string> {
  const account = await work.db
    .selectFrom('users')
    .select(['id', 'status'])
    .where('email', '=', email.trim().toLowerCase())
    .where('archived_at', 'is', null)
    .executeTakeFirst();
  if (!account) throw new Refusal(404, 'no_such_email', { email });
  if (account.status === 'disabled') await updateRecord(work, users, account.id, { status: 'active' });
  await endTwoStep(work, account.id);
  return passwordResetLink(work, account.id);
}

export async function resetPassword(
  work: Work,
  token: string,
  input: z.output<typeof newPasswordInput>,
): Promise<void> {
  const userId = await spendOneTimeToken(work, 'password_reset', token);
  if (userId === null) throw notFound();
  await updateRecord(work, users, userId, input);
}
