import { PassThrough } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { languageOf } from '../../platform/routes/route.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { OnProgress } from './loadModel.ts';

export const NDJSON = 'application/x-ndjson';

/** A line of JSON for each report, and the draft last. Hanging up stops the search. */
export function streamPlan(
  request: FastifyRequest,
  reply: FastifyReply,
  plan: (onProgress: OnProgress) => Promise<object>,
): FastifyReply {
  const lines = new PassThrough();
  const send = (message: object): void =>
    void (lines.writable && lines.write(`${JSON.stringify(message)}\n`));
  inTurn(request, 'plan', () => plan((progress) => send({ progress })))
    .then((draft) => send({ draft }))
    .catch((err: unknown) => {
      if (!(err instanceof Refusal || request.hangUp.aborted)) request.log.error({ err }, 'Planning failed');
      const refusal = err instanceof Refusal ? err : new Refusal(500, 'internal');
      send({ error: describeRefusal(refusal, languageOf(request)) });
    })
    .finally(() => lines.end());
  return reply.type(NDJSON).header('x-accel-buffering', 'no').send(lines);
}
