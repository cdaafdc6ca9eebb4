import { createHash, randomBytes } from 'node:crypto';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { TokenPurpose } from '../../../db/tables/access.ts';
import { Refusal } from '../refusals/refusal.ts';
import { userIdOf } from '../work/viewer.ts';
import type { Work } from '../work/work.ts';

export const newToken = (bytes = 32): string => randomBytes(bytes).toString('base64url');

/** Tokens are long and random, so a fast hash is enough to make a stolen table useless. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('base64url');

export async function issueOneTimeToken(
  work: Work,
  purpose: TokenPurpose,
  userId: number | null,
  minutes: number,
): Promise<string> {
  const token = newToken();
  await work.db
    .insertInto('one_time_tokens')
    .values({
      token_hash: hashToken(token),
      purpose,
      user_id: userId,
      maker_id: userIdOf(work.actor),
      expires_at: addMinutes(work.now, minutes),
    })
    .execute();
  return token;
}

/** Uses the token up, and gives the user whom it was issued for. */
export async function spendOneTimeToken(
  work: Work,
  purpose: TokenPurpose,
  token: string,
): Promise<number | null> {
  const spent = await work.db
    .deleteFrom('one_time_tokens')
    .where((row) => row.and({ token_hash: hashToken(token), purpose }))
    .where('expires_at', '>', work.now)
    .returning('user_id')
    .executeTakeFirst();
  if (!spent) throw new Refusal(401, 'link_expired');
  return spent.user_id;
}
