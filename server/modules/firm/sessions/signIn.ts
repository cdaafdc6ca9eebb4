import * as z from 'zod';
import type { Role } from '../../../../domain/access/policy.ts';
import { forNetwork } from '../../platform/limits/callers.ts';
import { type Limit, limitFailures } from '../../platform/limits/limitFailures.ts';
import { forbidden, Refusal } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { type Caller, hasSignedInFrom, logAccess } from './accessLog.ts';
import { passwordMatches } from './passwords.ts';
import { type SignedIn, startSession } from './sessions.ts';
import { checkCode, hasTwoStep } from './twoStep.ts';

export const credentials = z.object({
  email: z.string().trim().toLowerCase().max(255),
  password: z.string().max(1024),
  /** From the authenticator app, for an account with two-step sign-in. */
  code: z.string().max(32).nullish(),
});

type Credentials = z.output<typeof credentials>;

const WINDOW_SECONDS = 15 * 60;

/**
 * Counted by network, so that a stranger's guesses lock out nobody but the stranger. Behind a proxy that is not
 * trusted all share one network, so a place where the account has signed in before is held to a count of its own.
 */
async function limitsFor(app: App, caller: Caller, email: string): Promise<Limit[]> {
  const ofAccount = { name: 'sign-ins of an account', failures: 20, seconds: WINDOW_SECONDS };
  const shared = [
    ...forNetwork(caller.address, ofAccount).map((limit) => ({ ...limit, key: `${limit.key} ${email}` })),
    { name: 'sign-ins of an address', key: caller.apparent, failures: 1000, seconds: WINDOW_SECONDS },
  ];
  if (!(await hasSignedInFrom(app, email, caller))) return shared;
  return [
    ...shared.map((limit) => ({ ...limit, failures: Number.POSITIVE_INFINITY })),
    { ...ofAccount, key: `${caller.origin} ${email}` },
  ];
}

async function checkPassword(
  app: App,
  caller: Caller,
  given: Credentials,
): Promise<{ id: number; user_type: Role; password_hash: string }> {
  const account = await app.db
    .selectFrom('users')
    .select(['id', 'user_type', 'password_hash'])
    .where((row) => row.and({ email: given.email, status: 'active' }))
    .where('archived_at', 'is', null)
    .executeTakeFirst();
  // Checked outside the transaction, as it is slow on purpose.
  const matches = await passwordMatches(given.password, account?.password_hash);
  if (account && !matches) await logAccess(reading(app, null), account.id, 'wrong_password', caller);
  if (!account || !matches) throw new Refusal(401, 'invalid_login');
  return account;
}

/** Drivers sign in to the driver API and everyone else to the console. */
export async function signIn(app: App, caller: Caller, given: Credentials): Promise<SignedIn> {
  const account = await limitFailures(app, await limitsFor(app, caller, given.email), () =>
    checkPassword(app, caller, given),
  );
  const isDriver = account.user_type === 'driver';
  if (caller.door === 'console' && isDriver) throw forbidden('drivers_not_allowed');
  if (caller.door === 'driver' && !isDriver) throw forbidden('drivers_only');
  if (!isDriver && (await hasTwoStep(app, account.id))) {
    if (!given.code) throw new Refusal(401, 'two_step_needed');
    await checkCode(app, null, account.id, given.code);
  }
  return transact(app, null, async (work) => {
    // The account may have been changed while the password was checked. It is held until the session is stored.
    const unchanged = work.db
      .selectFrom('users')
      .select('id')
      .where((row) => row.and({ ...account, email: given.email, status: 'active' }));
    if (!(await unchanged.where('archived_at', 'is', null).forShare().executeTakeFirst()))
      throw new Refusal(401, 'invalid_login');
    await logAccess(work, account.id, 'signed_in', caller);
    return startSession(work, account.id, caller);
  });
}
