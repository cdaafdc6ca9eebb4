import { type User, user } from '../../../../domain/entities/user.ts';
import type { LinkCode } from '../../../../domain/field/driverDay.ts';
import { linkCode } from '../../platform/pdf/linkCode.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { issueOneTimeToken, spendOneTimeToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { type Caller, logAccess } from './accessLog.ts';
import { type SignedIn, startSession } from './sessions.ts';

const CODE_MINUTES = 15;

/** The code follows a `#`, so that it reaches no proxy's log. */
export async function makeSignInCode(work: Work, driverId: number): Promise<LinkCode> {
  const { user_type, status } = await lockRecord<User>(work, user, driverId);
  if (user_type !== 'driver' || status !== 'active') throw invalid({ id: 'not_a_driver' });
  return linkCode(
    `${work.publicUrl}/driver#code=${await issueOneTimeToken(work, 'driver_sign_in', driverId, CODE_MINUTES)}`,
  );
}

export async function signInByCode(work: Work, caller: Caller, code: string): Promise<SignedIn> {
  const id = (await spendOneTimeToken(work, 'driver_sign_in', code)) ?? 0;
  // The account may have been given another role since the code was made.
  if ((await lockRecord<User>(work, user, id)).user_type !== 'driver') throw new Refusal(401, 'link_expired');
  await logAccess(work, id, 'signed_in', caller);
  return startSession(work, id, caller);
}
