import type { FastifyRequest } from 'fastify';
import { forNetwork } from './callers.ts';
import { countAttempt } from './limitFailures.ts';

/** Someone with no key has asked whether `subject` exists. Asking of the same one again is free. */
export const countLook = ({ server, ip }: FastifyRequest, subject: string): Promise<void> =>
  countAttempt(server.app, ...forNetwork(ip, { name: 'looks', failures: 10, seconds: 3600, subject }));
