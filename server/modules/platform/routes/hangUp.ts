// Work that nobody waits for any more stops. A write that has begun is not told, and so ends whole.

import type { FastifyInstance } from 'fastify';
import { hungUp } from '../refusals/refusal.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Aborted if the caller goes before the whole reply is sent. */
    hangUp: AbortSignal;
    /** Settles once the reply is sent or the caller has gone. */
    over: Promise<void>;
  }
}

export function noticeHangUps(http: FastifyInstance): void {
  http.decorateRequest('hangUp');
  http.decorateRequest('over');
  http.addHook('onRequest', (request, reply, done) => {
    const caller = new AbortController();
    const { socket } = request;
    request.hangUp = caller.signal;
    request.over = new Promise((resolve) => {
      const end = (): void => {
        socket.off('close', end);
        if (!reply.raw.writableEnded) caller.abort(hungUp());
        resolve();
      };
      reply.raw.once('close', end);
      // A reply that waits behind another on its connection is never told.
      if (!reply.raw.socket) socket.once('close', end);
    });
    done();
  });
}
