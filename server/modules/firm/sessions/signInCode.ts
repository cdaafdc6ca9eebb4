import { shortCodeOf, tidyShortCode } from '../../../../domain/access/shortCode.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import type { SignInCode } from '../../../../domain/field/driverDay.ts';
import { forNetwork } from '../../platform/limits/callers.ts';
import { type Limit, limitFailures } from '../../platform/limits/limitFailures.ts';
import { linkCode } from '../../platform/pdf/linkCode.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { hashToken, issueOneTimeToken, spendOneTimeToken } from '../../platform/secrets/tokens.ts';
import type { App } from '../../platform/work/app.ts';
import { transact, type Work } from '../../platform/work/work.ts';
import { type Caller, logAccess } from './accessLog.ts';
import { type SignedIn, startSession } from './sessions.ts';

const CODE_MINUTES = 15;
/** A link's token has 43 characters. A short code has 10, and whatever was typed between them. */
const LONGEST_TYPED = 30;

/** The token follows a `#`, so that it reaches no proxy's log. It and the short code are one row, so using either ends both. */
export async function makeSignInCode(work: Work, driverId: number): Promise<SignInCode> {
  const { user_type, status } = await lockRecord<User>(work, user, driverId);
  if (user_type !== 'driver' || status !== 'active') throw invalid({ id: 'not_a_driver' });
  const token = await issueOneTimeToken(work, 'driver_sign_in', driverId, CODE_MINUTES);
  const short_code = shortCodeOf(token);
  await work.db
    .updateTable('one_time_tokens')
    .set({ short_hash: hashToken(short_code) })
    .where('token_hash', '=', hashToken(token))
    .execute();
  return { ...(await linkCode(`${work.publicUrl}/driver#code=${token}`)), short_code };
}

async function spendShortCode({ db, now }: Work, typed: string): Promise<number | null> {
  const spent = await db
    .deleteFrom('one_time_tokens')
    .where('short_hash', '=', hashToken(tidyShortCode(typed)))
    .where('expires_at', '>', now)
    .returning('user_id')
    .executeTakeFirst();
  if (!spent) throw new Refusal(401, 'wrong_sign_in_code');
  return spent.user_id;
}

/** No count is for the whole firm, so a stranger's guesses lock out only the stranger. The second holds one who forges a proxy's header. */
function limitsFor({ apparent, address }: Caller): Limit[] {
  const seconds = 60 * CODE_MINUTES;
  return [
    { name: 'short codes of a caller', key: apparent, failures: 20, seconds },
    ...forNetwork(address, { name: 'short codes of a network', failures: 1000, seconds }),
  ];
}

/** A link's token cannot be guessed, so it works even for a caller who has used up their tries. */
export function signInByCode(app: App, caller: Caller, code: string): Promise<SignedIn> {
  const isTyped = code.length <= LONGEST_TYPED;
  const enter = (): Promise<SignedIn> =>
    transact(app, null, async (work) => {
      const id =
        (await (isTyped ? spendShortCode(work, code) : spendOneTimeToken(work, 'driver_sign_in', code))) ?? 0;
      // The account may have been given another role since the code was made.
      if ((await lockRecord<User>(work, user, id)).user_type !== 'driver')
        throw new Refusal(401, 'link_expired');
      await logAccess(work, id, 'signed_in', caller);
      return startSession(work, id, caller);
    });
  return isTyped ? limitFailures(app, limitsFor(caller), enter) : enter();
}
