import type { FastifyRequest } from 'fastify';
import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { nth } from '../../../../domain/collections/lists.ts';
import { insertRows, rowsLike } from '../../../db/expressions.ts';
import type { Outcome } from '../refusals/outcomes.ts';
import { Refusal } from '../refusals/refusal.ts';
import { hashToken } from '../secrets/tokens.ts';
import type { Work } from '../work/work.ts';
import { viewerOf } from './route.ts';

export interface IdempotencyKey {
  caller: string;
  path: string;
  key_hash: string;
}

/** `part` tells apart the commands of one request. */
export function idempotencyKeyOf(
  request: FastifyRequest,
  part: string | number = '',
): IdempotencyKey | undefined {
  const header = request.method === 'POST' && request.headers['idempotency-key'];
  if (!header) return undefined;
  const viewer = viewerOf(request);
  return {
    // A company's API keys of one reach share their idempotency keys, so a retry is safe across a change of key.
    caller: viewer.apiKey
      ? ['company', viewer.apiKey.company_id, ...(viewer.areaIds ?? [])].join(' ')
      : `user ${viewer.id}`,
    path: request.routeOptions.url ?? '',
    key_hash: hashToken(JSON.stringify([header, request.params, String(part)])),
  };
}

const nameOf = ({ caller, path, key_hash }: IdempotencyKey): string => `${key_hash} ${path} ${caller}`;

const isAmong = (keys: readonly IdempotencyKey[]): RawBuilder<boolean> =>
  sql`(caller, path, key_hash) in (select caller, path, key_hash from ${rowsLike('idempotency_keys', keys)})`;

/** Stores the keys that are new, and gives the first reply to each of the others, by name. */
async function claimKeys({ db, now }: Work, keys: readonly IdempotencyKey[]): Promise<Map<string, unknown>> {
  // In one order, so that two transactions cannot each wait for a key of the other's.
  const sorted = keys.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
  const insert = insertRows(
    'idempotency_keys',
    sorted.map((key) => ({ ...key, created_at: now })),
  );
  const { rows } =
    await sql<IdempotencyKey>`${insert} on conflict do nothing returning caller, path, key_hash`.execute(db);
  const claimed = new Set(rows.map(nameOf));
  const seen = keys.filter((key) => !claimed.has(nameOf(key)));
  if (seen.length === 0) return new Map();

  const stored = await db.selectFrom('idempotency_keys').selectAll().where(isAmong(seen)).execute();
  return new Map(stored.map((row) => [nameOf(row), row.reply]));
}

/** A refusal is not remembered, so its key can be used again. */
async function keepReplies(
  { db }: Work,
  replies: readonly (IdempotencyKey & { reply: unknown })[],
): Promise<void> {
  const refused = replies.filter(({ reply }) => reply instanceof Refusal);
  const given = replies.filter(({ reply }) => !(reply instanceof Refusal));
  if (refused.length > 0) await db.deleteFrom('idempotency_keys').where(isAmong(refused)).execute();
  if (given.length === 0) return;
  await sql`update idempotency_keys as kept set reply = given.reply from ${rowsLike('idempotency_keys', given)} as given
    where (kept.caller, kept.path, kept.key_hash) = (given.caller, given.path, given.key_hash)`.execute(db);
}

/**
 * Runs `command` on the items that have no key or a new one. The rest get the first reply to their key. Keys are
 * stored with the command's changes, so a repeat that arrives meanwhile waits for that reply.
 */
export async function onceEach<Item extends { key?: IdempotencyKey }, Reply>(
  work: Work,
  items: readonly Item[],
  command: (fresh: Item[]) => Promise<Outcome<Reply>[]>,
): Promise<Outcome<Reply>[]> {
  const keys = items.flatMap(({ key }) => key ?? []);
  if (keys.length === 0) return command([...items]);

  const replies = await claimKeys(work, keys);
  const names = items.map(({ key }, place) => (key ? nameOf(key) : String(place)));
  const fresh = [...names.keys()].filter(
    (place) => !replies.has(nth(names, place)) && names.indexOf(nth(names, place)) === place,
  );
  const outcomes = fresh.length > 0 ? await command(fresh.map((place) => nth(items, place))) : [];
  for (const [index, place] of fresh.entries()) replies.set(nth(names, place), outcomes[index]);

  await keepReplies(
    work,
    fresh.flatMap((place, index) => {
      const { key } = nth(items, place);
      return key ? [{ ...key, reply: outcomes[index] }] : [];
    }),
  );
  return names.map((name) => replies.get(name) as Outcome<Reply>);
}

/** For a request whose first steps come before its `act`, and must not be taken again. */
export async function isRepeat(request: FastifyRequest): Promise<boolean> {
  const key = idempotencyKeyOf(request);
  if (!key) return false;
  const seen = request.server.app.db
    .selectFrom('idempotency_keys')
    .select('path')
    .where(isAmong([key]));
  return Boolean(await seen.executeTakeFirst());
}
