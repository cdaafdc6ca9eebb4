import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { chunksOf, idsOf, nth } from '../../../../domain/collections/lists.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { LockHeld } from '../../../db/faults.ts';
import type { Outcome } from '../refusals/outcomes.ts';
import { attemptEach, onlyOutcome } from '../refusals/outcomes.ts';
import { Refusal, recordLocked } from '../refusals/refusal.ts';
import { describeRefusal } from '../texts/texts.ts';
import { ignoreLock } from '../work/pastLocks.ts';
import { transact, transactOnce, type Work } from '../work/work.ts';
import { inTurn } from './heavyWork.ts';
import { idempotencyKeyOf, onceEach } from './idempotency.ts';
import { languageOf, viewerOf } from './route.ts';

/** Runs a request's command in one transaction, as its caller. `part` and `content` are as for `idempotencyKeyOf`. */
export function act<T>(
  request: FastifyRequest,
  command: (work: Work) => Promise<T>,
  part?: number | string,
  content?: object,
): Promise<T> {
  const items = [{ key: idempotencyKeyOf(request, part, content) }];
  return transact(request.server.app, viewerOf(request), async (work) =>
    onlyOutcome(await onceEach(work, items, async () => [await command(work)])),
  );
}

/** What a request of several steps is to do. A repeat goes by the first's plan, though the store has changed since. */
const planOnce = async <T>(request: FastifyRequest, plan: T): Promise<T> =>
  idempotencyKeyOf(request) ? act(request, async () => plan, 'plan') : plan;

const LONGEST_BATCH = 5000;

export const batchIds = z.array(id()).max(LONGEST_BATCH);

export const batchResult = z.object({ id: id(), ok: z.boolean(), message: z.string().nullable() });
export const batchReply = z.object({ results: z.array(batchResult) });
type BatchReply = z.output<typeof batchReply>;

/** In one transaction, which every request on the embedded store waits for. */
const IDS_AT_ONCE = 50;

function batchReplyOf(
  request: FastifyRequest,
  ids: readonly number[],
  outcomes: Outcome<unknown>[],
): BatchReply {
  const results = outcomes.map((outcome, index) => {
    const message = outcome instanceof Refusal ? describeRefusal(outcome, languageOf(request)).message : null;
    return { id: nth(ids, index), ok: message === null, message };
  });
  return { results };
}

function refuseLock(error: unknown): never {
  throw error instanceof LockHeld ? recordLocked() : error;
}

/** `command` gives an outcome for each id, so one refusal does not stop the rest. Nor does one that is locked. */
export async function actOnAll(
  request: FastifyRequest,
  asked: readonly number[],
  command: (work: Work, ids: number[]) => Promise<Outcome<unknown>[]>,
): Promise<BatchReply> {
  const ids = await planOnce(request, asked);
  const onlyRefusals = (all: Outcome<unknown>[]): Outcome<null>[] =>
    all.map((each) => (each instanceof Refusal ? each : null));
  const [app, viewer] = [request.server.app, viewerOf(request)];
  const stepFor = (some: number[]) => (work: Work) => {
    const items = some.map((id) => ({ id, key: idempotencyKeyOf(request, id) }));
    return onceEach(work, items, (fresh) => command(work, idsOf(fresh)).then(onlyRefusals));
  };
  const alone = (id: number): Promise<null> =>
    transactOnce(app, viewer, stepFor([id])).then(onlyOutcome, refuseLock);
  const outcomes: Outcome<null>[] = [];
  await inTurn(request, 'batch', async () => {
    for (const some of chunksOf(ids, IDS_AT_ONCE)) {
      const together = await transact(app, viewer, stepFor(some)).catch(ignoreLock);
      outcomes.push(...(together ?? (await attemptEach(some, alone))));
    }
  });
  return batchReplyOf(request, ids, outcomes);
}

/** For a command that is a batch in itself, such as one on a run and all of its orders. Each id has a transaction. */
export async function actOnEach(
  request: FastifyRequest,
  asked: readonly number[],
  command: (work: Work, id: number) => Promise<unknown>,
): Promise<BatchReply> {
  const ids = await planOnce(request, asked);
  return batchReplyOf(
    request,
    ids,
    await inTurn(request, 'batch', () =>
      attemptEach(ids, (id) => act(request, (work) => command(work, id), id).catch(refuseLock)),
    ),
  );
}
