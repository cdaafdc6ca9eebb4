import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import * as field from '../../../../domain/entities/fields.ts';
import { driverDayReply } from '../../../../domain/field/driverDay.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import { NO_BODY } from '../../platform/routes/replies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { driverDay, pulseOf } from './driverDay.ts';

/** Within the minute that proxies wait by default. */
const LONGEST_WAIT_SECONDS = 45;
const LOOK_SECONDS = 2;

const PACKERS = {
  br: (text: string) => promisify(brotliCompress)(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
  gzip: (text: string) => promisify(gzip)(text),
};

/** No secret of the reply can be guessed from its size by another site, as a token comes in a header and never in a cookie. */
async function compress(request: FastifyRequest, reply: FastifyReply, payload: unknown): Promise<unknown> {
  const accepted = String(request.headers['accept-encoding']).split(/\s*,\s*/);
  const encoding = (['br', 'gzip'] as const).find((name) => accepted.includes(name));
  reply.header('vary', 'accept-encoding');
  if (reply.statusCode !== 200 || !encoding || typeof payload !== 'string') return payload;
  reply.header('content-encoding', encoding);
  return PACKERS[encoding](payload);
}

/** What a phone asks for all day, and so must cost it little. */
export async function dayRoutes(api: Api): Promise<void> {
  const config = allow('driver_app', 'use');
  let isClosing = false;
  api.addHook('preClose', async () => {
    isClosing = true;
  });

  const response = { 200: driverDayReply, 304: NO_BODY };
  api.get('/day', { config, schema: { response }, onSend: compress }, async (request, reply) => {
    // Parsing drops what the app is not sent, which must not change the ETag either.
    const day = driverDayReply.parse(await driverDay(api.app, viewerOf(request)));
    const etag = `W/"${contentHash({ ...day, now: null })}"`;
    reply.header('etag', etag);
    return request.headers['if-none-match'] === etag ? reply.code(304).send(undefined) : day;
  });

  const querystring = z.object({ after: field.optional(field.code()) });
  api.get(
    '/pulse',
    { config, schema: { querystring, response: { 200: z.object({ pulse: z.string() }) } } },
    async (request) => {
      for (let waited = 0; ; waited += LOOK_SECONDS) {
        const pulse = await pulseOf(readingFor(request), viewerOf(request).id);
        if (pulse !== request.query.after || waited >= LONGEST_WAIT_SECONDS) return { pulse };
        await sleep(1000 * LOOK_SECONDS);
        if (isClosing || request.hangUp.aborted) return { pulse };
      }
    },
  );
}
