import type { FastifyReply, FastifyRequest } from 'fastify';
import { isBadValue, isOutage, takenField } from '../db/faults.ts';
import { invalid, Problem } from '../problems.ts';
import { describeProblem } from '../texts.ts';
import { languageOf } from './route.ts';

export function asProblem(error: Error & { statusCode?: number }): Problem {
  if (error instanceof Problem) return error;

  const taken = takenField(error);
  if (taken) return invalid({ [taken]: 'taken' });
  if (isBadValue(error)) return new Problem(422, 'unstorable', { cause: error.message });
  if (isOutage(error)) return new Problem(503, 'store_down', { cause: error.message });
  if (error.statusCode === 413) return new Problem(413, 'too_large');
  if (error.statusCode && error.statusCode < 500)
    return new Problem(400, 'unreadable', { cause: error.message });
  return new Problem(500, 'internal');
}

export function answerError(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  const problem = asProblem(error);
  if (problem.status === 500)
    request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
  if (problem.code === 'store_down') {
    request.log.error({ cause: error.message }, 'The store is not available');
    reply.header('retry-after', 5);
  }
  if (problem.status === 429) reply.header('retry-after', problem.params.seconds);
  reply.code(problem.status).send(describeProblem(problem, languageOf(request)));
}
