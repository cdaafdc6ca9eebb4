import { createHash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { nth } from '../../../../domain/collections/lists.ts';
import { insertRows, rowsLike } from '../../../db/expressions.ts';
import type { Db } from '../../../db/tables.ts';
import type { Outcome } from '../refusals/outcomes.ts';
import { Refusal } from '../refusals/refusal.ts';
import { hashToken } from '../secrets/tokens.ts';
import type { Work } from '../work/work.ts';
import { viewerOf } from './route.ts';

export interface IdempotencyKey {
  caller: string;
  path: string;
  key_hash: string;
  body_hash: string;
}

type StoredKey = Omit<IdempotencyKey, 'body_hash'> & { body_hash: string | null; reply: unknown };

/** The order of an object's fields does not count. Nor do passwords, which a quick hash would give away. */
function comparable(name: string, value: unknown): unknown {
  if (value?.constructor !== Object) return name.includes('password') ? null : value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export const contentHash = (content: unknown): string =>
  createHash('sha256')
    .update(Buffer.isBuffer(content) ? content : JSON.stringify(content ?? null, comparable))
    .digest('base64url');

/** A batch asks once for each of its ids. */
const requestHashes = new WeakMap<FastifyRequest, string>();

function requestHash(request: FastifyRequest): string {
  const hash =
    requestHashes.get(request) ?? contentHash([{ ...(request.query as object) }, contentHash(request.body)]);
  requestHashes.set(request, hash);
  return hash;
}

/** The fields of a form are not in the request's body, so two edits that came as forms could not be told apart. */
const takesKey = ({ method, headers }: FastifyRequest): boolean =>
  method === 'POST' || (method !== 'GET' && !headers['content-type']?.startsWith('multipart/'));

/** `part` tells apart the commands of one request. `content` is what this one is about, if not the whole body. */
export function idempotencyKeyOf(
  request: FastifyRequest,
  part: string | number = '',
  content?: object,
): IdempotencyKey | undefined {
  const header = takesKey(request) && request.headers['idempotency-key'];
  if (!header) return undefined;
  const viewer = viewerOf(request);
  // With the key, which is not stored, so that the hash is no way to guess a secret in the body.
  const body_hash = contentHash([header, content ?? requestHash(request)]);
  // An edit with another body is another edit, whatever its key.
  const edit = request.method === 'POST' ? [] : [request.method, body_hash];
  return {
    // A company's API keys of one reach share their idempotency keys, so a retry is safe across a change of key.
    caller: viewer.apiKey
      ? ['company', viewer.apiKey.company_id, ...(viewer.areaIds ?? [])].join(' ')
      : `user ${viewer.id}`,
    path: request.routeOptions.url ?? '',
    key_hash: hashToken(JSON.stringify([header, request.params, String(part), ...edit])),
    body_hash,
  };
}

const nameOf = ({ caller, path, key_hash }: Omit<IdempotencyKey, 'body_hash'>): string =>
  `${key_hash} ${path} ${caller}`;

const isForOtherBody = (key: IdempotencyKey, first: StoredKey | undefined): boolean =>
  Boolean(first?.body_hash) && first?.body_hash !== key.body_hash;

const keyReused = (): Refusal => new Refusal(422, 'key_reused');

const isAmong = (keys: readonly IdempotencyKey[]): RawBuilder<boolean> =>
  sql`(caller, path, key_hash) in (select caller, path, key_hash from ${rowsLike('idempotency_keys', keys)})`;

async function storedKeys(db: Db, keys: readonly IdempotencyKey[]): Promise<Map<string, StoredKey>> {
  if (keys.length === 0) return new Map();
  const stored = await db.selectFrom('idempotency_keys').selectAll().where(isAmong(keys)).execute();
  return new Map(stored.map((row) => [nameOf(row), row]));
}

/** Stores the keys that are new, and gives the first use of each of the others, by name. */
async function claimKeys(
  { db, now }: Work,
  keys: readonly IdempotencyKey[],
): Promise<Map<string, StoredKey>> {
  // In one order, so that two transactions cannot each wait for a key of the other's.
  const sorted = keys.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
  const insert = insertRows(
    'idempotency_keys',
    sorted.map((key) => ({ ...key, created_at: now })),
  );
  const { rows } =
    await sql<IdempotencyKey>`${insert} on conflict do nothing returning caller, path, key_hash`.execute(db);
  const claimed = new Set(rows.map(nameOf));
  return storedKeys(
    db,
    keys.filter((key) => !claimed.has(nameOf(key))),
  );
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
  await sql`update idempotency_keys as kept set reply = given.reply, body_hash = given.body_hash
    from ${rowsLike('idempotency_keys', given)} as given
    where (kept.caller, kept.path, kept.key_hash) = (given.caller, given.path, given.key_hash)`.execute(db);
}

/**
 * Runs `command` on the items that have no key or a new one. The rest get the first reply to their key, or a
 * refusal if it came with another body. Keys are stored with the command's changes, so a repeat that arrives meanwhile
 * waits for that reply.
 */
export async function onceEach<Item extends { key?: IdempotencyKey }, Reply>(
  work: Work,
  items: readonly Item[],
  command: (fresh: Item[]) => Promise<Outcome<Reply>[]>,
): Promise<Outcome<Reply>[]> {
  const keys = items.flatMap(({ key }) => key ?? []);
  if (keys.length === 0) return command([...items]);

  const firsts = await claimKeys(work, keys);
  const names = items.map(({ key }, place) => (key ? nameOf(key) : String(place)));
  const fresh = [...names.keys()].filter(
    (place) => !firsts.has(nth(names, place)) && names.indexOf(nth(names, place)) === place,
  );
  const outcomes = fresh.length > 0 ? await command(fresh.map((place) => nth(items, place))) : [];
  const answered = fresh.flatMap((place, index) => {
    const { key } = nth(items, place);
    return key ? [{ ...key, reply: outcomes[index] }] : [];
  });
  await keepReplies(work, answered);
  for (const first of answered) firsts.set(nameOf(first), first);
  return items.map(({ key }, place) => {
    if (!key) return outcomes[fresh.indexOf(place)] as Outcome<Reply>;
    const first = firsts.get(nameOf(key));
    return isForOtherBody(key, first) ? keyReused() : (first?.reply as Outcome<Reply>);
  });
}

/** For a request whose first steps come before its `act`, and must not be taken again. */
export async function isRepeat(request: FastifyRequest): Promise<boolean> {
  const key = idempotencyKeyOf(request);
  return key !== undefined && (await storedKeys(request.server.app.db, [key])).size > 0;
}

/** For a request of several steps, so that it takes none of them if any was taken for another body. */
export async function refuseReused(
  { server }: FastifyRequest,
  keys: readonly IdempotencyKey[],
): Promise<void> {
  const firsts = await storedKeys(server.app.db, keys);
  if (keys.some((key) => isForOtherBody(key, firsts.get(nameOf(key))))) throw keyReused();
}
