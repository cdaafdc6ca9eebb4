import type { FastifyReply, FastifyRequest } from 'fastify';
import { errorCodes } from 'fastify';
import { isBadValue, isOutage, isTooSlow, LockHeld, takenField } from '../../../db/faults.ts';
import { invalid, Refusal, recordLocked } from '../refusals/refusal.ts';
import { describeRefusal } from '../texts/texts.ts';
import { languageOf } from './route.ts';

export function asRefusal(error: Error & { statusCode?: number }): Refusal {
  if (error instanceof Refusal) return error;

  const taken = takenField(error);
  if (taken) return invalid({ [taken]: 'taken' });
  if (isBadValue(error)) return new Refusal(422, 'unstorable', { cause: error.message });
  if (error instanceof LockHeld) return recordLocked();
  if (isTooSlow(error)) return new Refusal(503, 'store_slow');
  if (isOutage(error)) return new Refusal(503, 'store_down', { cause: error.message });
  if (error.statusCode === 413) return new Refusal(413, 'too_large');
  if (error.statusCode && error.statusCode < 500)
    return new Refusal(400, 'unreadable', { cause: error.message });
  return new Refusal(500, 'internal');
}

const isLargeBody = (error: Error): boolean => error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE;

export function answerError(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  const limit = request.routeOptions.bodyLimit / 1024;
  const refusal = isLargeBody(error) ? new Refusal(413, 'body_too_large', { limit }) : asRefusal(error);
  if (refusal.status === 500)
    request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
  if (['store_down', 'store_slow', 'record_locked'].includes(refusal.code)) {
    request.log.error({ cause: error.message }, 'The store is not available');
    reply.header('retry-after', 5);
  }
  if (refusal.status === 429) reply.header('retry-after', refusal.params.seconds);
  reply.code(refusal.status).send(describeRefusal(refusal, languageOf(request)));
}
