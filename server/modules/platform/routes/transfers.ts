// How large and how slow a body or a reply may be.

import type { FastifyReply, FastifyRequest } from 'fastify';
import { errorCodes } from 'fastify';
import { notFound } from '../refusals/refusal.ts';
import { inTurn } from './heavyWork.ts';
import type { Api } from './route.ts';

/** Room for a customer's longest note, with every character escaped. */
export const SMALL_BODY = 64 * 1024;
/** A body must bring this much in each period: half a kilobyte a second, which the poorest signal manages. */
const [PERIOD_MILLISECONDS, LEAST_BYTES] = [20_000, 10_000];
/** To send one, that is. Its answer may take longer. */
export const SLOWEST_BODY_MILLISECONDS = { usual: 300_000, long: 3_600_000 };
const LONGEST_UNREAD_REPLY_MILLISECONDS = 60_000;
const LINGER_MILLISECONDS = 5000;

const isStillSending = ({ raw, headers }: FastifyRequest): boolean =>
  raw.complete === false && (Number(headers['content-length']) > 0 || 'transfer-encoding' in headers);

const mayBeLarge = (request: FastifyRequest): boolean =>
  isStillSending(request) && !(Number(request.headers['content-length']) <= SMALL_BODY);

/** With no reply: the driver's app sends again after a lost connection, and would take a refusal for final. */
function endIfTooSlow(request: FastifyRequest, reply: FastifyReply): void {
  let before = request.socket.bytesRead;
  let left = SLOWEST_BODY_MILLISECONDS[request.routeOptions.config.isLongUpload ? 'long' : 'usual'];
  const watch = setInterval(() => {
    const { bytesRead } = request.socket;
    left -= PERIOD_MILLISECONDS;
    if (request.raw.complete || reply.sent) clearInterval(watch);
    else if (bytesRead - before < LEAST_BYTES || left <= 0) request.socket.destroy();
    before = bytesRead;
  }, PERIOD_MILLISECONDS);
  void request.over.then(() => clearInterval(watch));
}

/** Closing on a client that is still sending would lose it the refusal. So the rest is thrown away, for a moment. */
function dropRestOfBody({ raw, socket }: FastifyRequest, reply: FastifyReply): void {
  const wantsClose = !reply.raw.shouldKeepAlive;
  const cutOff = setTimeout(() => socket.destroy(), LINGER_MILLISECONDS).unref();
  reply.header('connection', 'keep-alive');
  reply.raw.once('finish', () => raw.unpipe().removeAllListeners('data').resume());
  raw.once('end', () => {
    clearTimeout(cutOff);
    if (wantsClose) reply.raw.writableFinished ? socket.end() : reply.raw.once('finish', () => socket.end());
  });
}

/** After the guard, which refuses a caller with no session before any of their body is read. */
export function limitTransfers(http: Api): void {
  http.addHook('onRoute', (route) => {
    if (route.config?.access === 'public' && !route.config.knowsItsCallers) route.bodyLimit = SMALL_BODY;
  });

  http.addHook('preParsing', async (request, reply) => {
    if (request.is404 && isStillSending(request)) throw notFound();
    // Fastify would say so only after the wait for a turn, and for a form not at all.
    if (Number(request.headers['content-length']) > request.routeOptions.bodyLimit)
      throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
    if (request.viewer && mayBeLarge(request)) await inTurn(request, 'upload', () => {});
    if (isStillSending(request)) endIfTooSlow(request, reply);
  });

  http.addHook('onSend', (request, reply, body, done) => {
    const { socket } = request;
    if (isStillSending(request)) dropRestOfBody(request, reply);
    // A stream with nothing to say may stay quiet. Only one whose reader takes nothing is ended.
    if (reply.raw.socket === socket)
      reply.raw.setTimeout(
        LONGEST_UNREAD_REPLY_MILLISECONDS,
        () => socket.writableLength > 0 && socket.destroy(),
      );
    done(null, body);
  });
}
