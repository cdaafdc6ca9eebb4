import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { chunksOf, idsOf, nth } from '../../../../domain/collections/lists.ts';
import { id } from '../../../../domain/entities/fields.ts';
import type { Outcome } from '../refusals/outcomes.ts';
import { Refusal } from '../refusals/refusal.ts';
import { describeRefusal } from '../texts/texts.ts';
import { transact, type Work } from '../work/work.ts';
import { idempotencyKeyOf, onceEach } from './idempotency.ts';
import { languageOf, viewerOf } from './route.ts';

/** Runs a request's command in one transaction, as its caller. */
export function act<T>(request: FastifyRequest, command: (work: Work) => Promise<T>): Promise<T> {
  const items = [{ key: idempotencyKeyOf(request) }];
  return transact(request.server.app, viewerOf(request), async (work) => {
    const [reply] = await onceEach(work, items, async () => [await command(work)]);
    return reply as T;
  });
}

const LONGEST_BATCH = 5000;

export const batchIds = z.array(id()).max(LONGEST_BATCH);

export const batchResult = z.object({ id: id(), ok: z.boolean(), message: z.string().nullable() });
export const batchReply = z.object({ results: z.array(batchResult) });
type BatchReply = z.output<typeof batchReply>;

/** In one transaction, which every request on the embedded store waits for. */
const IDS_AT_ONCE = 50;

/** `command` gives an outcome for each id, so one refusal does not stop the rest. */
export async function actOnAll(
  request: FastifyRequest,
  ids: readonly number[],
  command: (work: Work, ids: number[]) => Promise<Outcome<unknown>[]>,
): Promise<BatchReply> {
  const results: BatchReply['results'] = [];
  for (const some of chunksOf(ids, IDS_AT_ONCE)) {
    const items = some.map((id) => ({ id, key: idempotencyKeyOf(request, id) }));
    const outcomes = await transact(request.server.app, viewerOf(request), (work) =>
      onceEach(work, items, async (fresh) =>
        (await command(work, idsOf(fresh))).map((outcome) => (outcome instanceof Refusal ? outcome : null)),
      ),
    );
    for (const [index, outcome] of outcomes.entries()) {
      const message =
        outcome instanceof Refusal ? describeRefusal(outcome, languageOf(request)).message : null;
      results.push({ id: nth(some, index), ok: message === null, message });
    }
  }
  return { results };
}
