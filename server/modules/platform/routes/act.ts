import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { id } from '../../../../domain/entities/fields.ts';
import { json } from '../../../db/expressions.ts';
import { Refusal } from '../refusals/refusal.ts';
import { hashToken } from '../secrets/tokens.ts';
import { describeRefusal } from '../texts/texts.ts';
import { transact, type Work } from '../work/work.ts';
import { languageOf, viewerOf } from './route.ts';

/** The key is stored with the command's changes, so a repeat that arrives meanwhile waits for the first reply. */
async function onlyOnce<T>(
  work: Work,
  key: { caller: string; path: string; key_hash: string },
  run: () => Promise<T>,
): Promise<T> {
  const isFirst = await work.db
    .insertInto('idempotency_keys')
    .values({ ...key, created_at: work.now })
    .onConflict((conflict) => conflict.doNothing())
    .returning('caller')
    .executeTakeFirst();
  if (!isFirst) {
    const seen = work.db
      .selectFrom('idempotency_keys')
      .select('reply')
      .where((row) => row.and(key));
    return (await seen.executeTakeFirstOrThrow()).reply as T;
  }

  const reply = await run();
  await work.db
    .updateTable('idempotency_keys')
    .set({ reply: json(reply ?? null) })
    .where((row) => row.and(key))
    .execute();
  return reply;
}

/** Runs a request's command in one transaction, as its caller. `part` tells apart the commands of one request. */
export function act<T>(request: FastifyRequest, command: (work: Work) => Promise<T>, part = ''): Promise<T> {
  const viewer = viewerOf(request);
  const header = request.method === 'POST' && request.headers['idempotency-key'];
  if (!header) return transact(request.server.app, viewer, command);

  const path = request.routeOptions.url ?? '';
  const key = {
    // A company's API keys share their idempotency keys, so a retry is safe across a change of key.
    caller: viewer.apiKey ? `company ${viewer.apiKey.company_id}` : `user ${viewer.id}`,
    path,
    key_hash: hashToken(JSON.stringify([header, request.params, part])),
  };
  return transact(request.server.app, viewer, (work) => onlyOnce(work, key, () => command(work)));
}

const LONGEST_BATCH = 5000;

export const batchIds = z.array(id()).max(LONGEST_BATCH);

export const batchResult = z.object({ id: id(), ok: z.boolean(), message: z.string().nullable() });
export const batchReply = z.object({ results: z.array(batchResult) });
type BatchReply = z.output<typeof batchReply>;

/** Each id has a transaction of its own, so one refusal does not stop the rest. */
export async function actOnEach(
  request: FastifyRequest,
  ids: readonly number[],
  command: (work: Work, id: number) => Promise<unknown>,
): Promise<BatchReply> {
  const results: BatchReply['results'] = [];
  for (const each of ids) {
    try {
      await act(request, (work) => command(work, each), String(each));
      results.push({ id: each, ok: true, message: null });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      results.push({ id: each, ok: false, message: describeRefusal(error, languageOf(request)).message });
    }
  }
  return { results };
}
