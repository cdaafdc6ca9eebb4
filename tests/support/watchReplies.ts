import { subscribe } from 'node:diagnostics_channel';
import { Readable } from 'node:stream';
import { withReplies } from '../../server/http/describeReplies.ts';
import { replyChecker } from './replyFaults.ts';

/** Each message of these is a line of JSON, written whole. */
const MESSAGE_STREAMS = ['application/x-ndjson', 'text/event-stream'];

const faults = new Set();
const checkers = new Map();

/** Every server has the same routes, so the first one's document does for all. A hidden route gets its own. */
function checkerFor(fastify, method, { url, schema }) {
  const isOwn = schema?.hide && schema.response;
  const key = isOwn ? `${method} ${url}` : 'document';
  if (!checkers.has(key)) {
    const document = isOwn
      ? withReplies({ paths: {} }, [{ method, url, response: schema.response }])
      : fastify.swagger();
    checkers.set(key, replyChecker(document));
  }
  return checkers.get(key);
}

function watch({ fastify }) {
  fastify.addHook('onSend', ({ method, routeOptions }, reply, body, done) => {
    const { url = '' } = routeOptions;
    try {
      const faultsOf = checkerFor(fastify, method, routeOptions);
      const [type] = String(reply.getHeader('content-type')).split(';');
      const path = url.replace(/:(\w+)/g, '{$1}');
      const check = (json) => {
        for (const fault of faultsOf({ method, path, status: reply.statusCode, type, body: json }))
          faults.add(`${method} ${url}: ${fault.replace(/\/\d+/g, '/*')}`);
      };
      if (MESSAGE_STREAMS.includes(type))
        body.on('data', (chunk) => String(chunk).match(/\{.*/g)?.forEach(check));
      else if (type === 'application/json' && body instanceof Readable) {
        const parts = [];
        body.on('data', (part) => parts.push(part)).on('end', () => check(String(Buffer.concat(parts))));
      } else check(body);
    } catch (error) {
      faults.add(`${method} ${url}: ${error.stack}`);
    }
    done();
  });
}

subscribe('fastify.initialization', watch);

/** Throws if a server in this process has given a reply that breaks its shape since the last call. */
export function refuseUntrueReplies() {
  const found = [...faults];
  faults.clear();
  if (found.length > 0) throw new Error(`Replies differ from the OpenAPI document:\n${found.join('\n')}`);
}
