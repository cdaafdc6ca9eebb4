import { Secret, TOTP } from 'otpauth';
import type { LinkCode } from '../../../../domain/field/driverDay.ts';
import { limitFailures } from '../../platform/limits/limitFailures.ts';
import { linkCode } from '../../platform/pdf/linkCode.ts';
import { audit } from '../../platform/records/audit.ts';
import { conflict, forbidden, invalid } from '../../platform/refusals/refusal.ts';
import { seal, unseal } from '../../platform/secrets/seal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Actor } from '../../platform/work/viewer.ts';
import { type Reading, transact, type Work } from '../../platform/work/work.ts';

export async function hasTwoStep({ db }: Pick<Reading, 'db'>, user_id: number): Promise<boolean> {
  const own = db.selectFrom('two_steps').select('confirmed').where('user_id', '=', user_id);
  return (await own.executeTakeFirst())?.confirmed ?? false;
}

const noteChange = (work: Work, userId: number, after: boolean): Promise<void> =>
  audit(work, {
    resource: 'users',
    record_id: userId,
    action: 'updated',
    changes: { two_step: { before: !after, after } },
  });

/** Gives the key for an authenticator app. Signing in stays as it is until a code confirms that the app has it. */
export async function offerTwoStep(work: Work, user_id: number): Promise<LinkCode> {
  if (await hasTwoStep(work, user_id)) throw conflict('two_step_on');
  const { email } = await work.db
    .selectFrom('users')
    .select('email')
    .where('id', '=', user_id)
    .executeTakeFirstOrThrow();
  const totp = new TOTP({ issuer: 'Waybill', label: email, secret: new Secret() });
  const secret = await seal(work.db, totp.secret.base32);
  await work.db
    .insertInto('two_steps')
    .values({ user_id, secret })
    .onConflict((clash) => clash.column('user_id').doUpdateSet({ secret }))
    .execute();
  return linkCode(totp.toString());
}

/** A code of the half minute before or after is taken too, as phones' clocks drift. */
async function spendCode(work: Work, user_id: number, code: string): Promise<void> {
  const stored = await work.db
    .selectFrom('two_steps')
    .selectAll()
    .where('user_id', '=', user_id)
    .forUpdate()
    .executeTakeFirst();
  if (!stored) throw conflict('two_step_off');
  const secret = unseal(stored.secret);
  // The password alone must not do, or losing the key would be a way past the second step.
  if (!secret) throw forbidden('two_step_lost');
  const totp = new TOTP({ secret });
  const timestamp = Date.parse(work.now);
  const digits = code.replace(/\D/g, '');
  const drift = totp.validate({ token: digits, timestamp, window: 1 });
  const last_step = totp.counter({ timestamp }) + (drift ?? 0);
  if (drift === null) throw invalid({ code: 'not_the_code' });
  if (last_step <= stored.last_step) throw invalid({ code: 'code_used' });
  await work.db
    .updateTable('two_steps')
    .set({ last_step, confirmed: true })
    .where('user_id', '=', user_id)
    .execute();
  if (!stored.confirmed) await noteChange(work, user_id, true);
}

/** Counted by account. Only someone who has the password gets this far, so a stranger can lock nobody out. */
export function checkCode(app: App, actor: Actor, userId: number, code: string): Promise<void> {
  const limit = { name: 'two-step codes', key: userId, failures: 10, seconds: 15 * 60 };
  return limitFailures(app, [limit], () => transact(app, actor, (work) => spendCode(work, userId, code)));
}

export async function endTwoStep(work: Work, userId: number): Promise<void> {
  const ended = work.db.deleteFrom('two_steps').where('user_id', '=', userId).returning('confirmed');
  if ((await ended.executeTakeFirst())?.confirmed) await noteChange(work, userId, false);
}
