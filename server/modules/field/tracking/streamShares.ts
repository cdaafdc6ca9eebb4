import type { Writable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { apparentCaller, networkOf } from '../../platform/limits/callers.ts';
import { tooOften } from '../../platform/refusals/refusal.ts';

type Share = [name: string, most: number];

const RETRY_SECONDS = 30;

/** Streams with no key have shares of their own, so that strangers cannot crowd out a customer. */
export function sharesOf(request: FastifyRequest, orderId: number, hasKey: boolean): Share[] {
  const network = networkOf(request.ip);
  const own: Share[] = hasKey
    ? [
        [`${network} on order ${orderId}`, 20],
        [`order ${orderId}`, 100],
        [`keys of ${apparentCaller(request)}`, 500],
      ]
    : [
        [`no key at ${network}`, 20],
        ['no key', 1000],
      ];
  return [...own, ['all', 5000]];
}

/** The tracking streams that one server holds. */
export class OpenStreams {
  private readonly streams = new Set<Writable>();
  private readonly held = new Map<string, number>();

  /** The stream counts against each share until it closes, which it does with its connection at the latest. */
  open<S extends Writable>({ socket }: FastifyRequest, shares: Share[], start: () => S): S {
    if (shares.some(([name, most]) => (this.held.get(name) ?? 0) >= most)) throw tooOften(RETRY_SECONDS);

    const stream = start();
    const drop = (): void => void stream.destroy();
    this.streams.add(stream);
    this.count(shares, 1);
    stream.once('close', () => {
      socket.off('close', drop);
      this.streams.delete(stream);
      this.count(shares, -1);
    });
    // The caller may have left while the order was looked up.
    if (socket.destroyed) drop();
    else socket.once('close', drop);
    return stream;
  }

  endAll(): void {
    for (const stream of this.streams) stream.end();
  }

  private count(shares: Share[], change: number): void {
    for (const [name] of shares) {
      const held = (this.held.get(name) ?? 0) + change;
      if (held > 0) this.held.set(name, held);
      else this.held.delete(name);
    }
  }
}
