import { PassThrough } from 'node:stream';
import { log } from '../../../runtime/log.ts';
import type { App } from '../../platform/work/app.ts';
import { reading } from '../../platform/work/work.ts';
import { kindOfKey } from './trackedOrder.ts';
import { trackingView } from './trackingView.ts';

/** A burst of changes is one message. */
const GATHER_MILLISECONDS = 200;
/** Keeps proxies from closing the stream, and catches what changes with time alone, such as the view closing. */
const HEARTBEAT_MILLISECONDS = 25_000;

/** Server-sent events: the whole view at once, and again whenever it differs. Each is built afresh, key and all. */
export function followTracking(app: App, orderId: number, key: string | undefined): PassThrough {
  const stream = new PassThrough();
  let lastSent = '';
  let shownDriverId: number | null = null;
  let due: NodeJS.Timeout | undefined;
  let sending = Promise.resolve();

  async function send(): Promise<void> {
    due = undefined;
    // A client that does not read gets the newest view at a later heartbeat, and no backlog.
    if (!stream.writable || stream.writableNeedDrain) return;
    const anyone = reading(app, null);
    const order = await app.db
      .selectFrom('orders')
      .selectAll()
      .where('id', '=', orderId)
      .executeTakeFirstOrThrow();
    const view = await trackingView(anyone, order, await kindOfKey(anyone, order, key));
    shownDriverId = view.access === 'open' && view.stops_before === 0 ? order.user_id : null;
    const text = JSON.stringify(view);
    if (stream.writable) stream.write(text === lastSent ? ':\n\n' : `data: ${text}\n\n`);
    lastSent = text;
  }

  function queueSend(): void {
    sending = sending.then(send).catch((error: unknown) => {
      if (stream.writable) log.error({ err: error }, 'A tracking update failed');
      stream.end();
    });
  }

  function refresh(): void {
    due ??= setTimeout(queueSend, GATHER_MILLISECONDS);
  }

  const heartbeat = setInterval(refresh, HEARTBEAT_MILLISECONDS);
  const stops = [
    app.bus.on('orders', (ids) => ids.includes(orderId) && refresh()),
    app.bus.on('positions', (moved) => moved.some(({ id }) => id === shownDriverId) && refresh()),
    app.bus.onGap(refresh),
  ];
  stream.once('close', () => {
    clearInterval(heartbeat);
    clearTimeout(due);
    for (const stop of stops) stop();
  });
  stream.write('retry: 2000\n\n');
  queueSend();
  return stream;
}
