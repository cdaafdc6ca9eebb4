import { request } from 'node:http';
import { residentMegabytes } from '../load/stage.ts';
import { percentile } from '../support/bigCity.ts';

export const CAPS = { megabytes: 1500, seconds: 180 };
const ASK_EVERY_MILLISECONDS = 200;

/** A request, with its body made ready. `as` is `admin`, `driver` or `nobody`. */
export const call = (method, path, body, more) => ({
  method,
  path: /^\/(api|graphql)/.test(path) ? path : `/api/v2${path}`,
  body: body === undefined || Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body)),
  as: 'admin',
  ...more,
});

const ignore = () => {};

/** The reply is thrown away as it comes, all but its start. */
function send(stage, { method, path, body, as, type = 'application/json' }) {
  const began = performance.now();
  const headers = {
    ...(stage[as] && { authorization: `Bearer ${stage[as].token}` }),
    ...(body && { 'content-type': type, 'content-length': body.length }),
  };
  return new Promise((resolve) => {
    const end = (status, text) => resolve({ status, text, milliseconds: performance.now() - began });
    request(stage.server.url + path, { method, headers }, (reply) => {
      let start;
      reply.on('data', (chunk) => {
        start ??= String(chunk.subarray(0, 200));
      });
      reply.on('close', () => end(reply.complete ? reply.statusCode : 599, start));
    })
      .on('error', ({ message }) => end(599, message))
      // A refused body may be cut off after its reply has come.
      .on('socket', (socket) => socket.off('error', ignore).on('error', ignore))
      .end(body);
  });
}

/** Stops a server that passes a cap. `end` gives the most memory that it added, and the cap if it passed one. */
function watch({ pid, kill }) {
  const [before, began] = [residentMegabytes(pid), performance.now()];
  const seen = { megabytes: 0 };
  const timer = setInterval(() => {
    try {
      seen.megabytes = Math.max(seen.megabytes, residentMegabytes(pid) - before);
    } catch {
      seen.stopped ??= 'the server died';
    }
    if (seen.megabytes > CAPS.megabytes) seen.stopped ??= 'memory cap';
    if (performance.now() - began > CAPS.seconds * 1000) seen.stopped ??= 'time cap';
    if (seen.stopped) kill();
  }, 20);
  return () => clearInterval(timer) ?? seen;
}

/**
 * Sends `requests` one after another; a list among them is sent at once. Meanwhile someone else opens an order five
 * times a second, whether or not the last has been answered, so that a long freeze counts for all of its length.
 */
export async function measure(stage, requests) {
  const look = call('GET', `/orders/${stage.bystander.order.id}`, undefined, { as: 'bystander' });
  await send(stage, look);
  const [looks, replies, endWatch, began] = [[], [], watch(stage.server), performance.now()];
  const looking = setInterval(() => looks.push(send(stage, look)), ASK_EVERY_MILLISECONDS);
  for (const step of requests) {
    const sendOne = async (each) => ({ ...each, ...(await send(stage, each)) });
    replies.push(...(await Promise.all([step].flat().map(sendOne))));
  }
  const milliseconds = performance.now() - began;
  clearInterval(looking);
  const waits = (await Promise.all([...looks, send(stage, look)])).map((each) =>
    Math.round(each.milliseconds),
  );

  const slowest = replies.reduce((a, b) => (b.milliseconds > a.milliseconds ? b : a));
  const withStatus = (least) => replies.filter(({ status }) => status >= least);
  const [failed] = [...withStatus(500), ...withStatus(300).filter(({ mayBeRefused }) => !mayBeRefused)];
  const shown = failed ?? slowest;
  return {
    ...endWatch(),
    milliseconds,
    failed: failed?.status,
    statuses: [...new Set(replies.map(({ status }) => status))].sort(),
    slowest: Math.round(slowest.milliseconds),
    p95: percentile(waits, 0.95),
    longest: percentile(waits, 1),
    note: `(${shown.method} ${shown.path.slice(0, 60)}${shown.status >= 300 ? `: ${shown.text}` : ''})`,
  };
}
