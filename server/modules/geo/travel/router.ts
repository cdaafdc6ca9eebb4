import codec from '@googlemaps/polyline-codec';
import type * as z from 'zod';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import { causeOfFetch } from '../../platform/outside/callService.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';

/** A leg with its line, still encoded, as that is a tenth of the size. */
export interface Road extends Leg {
  polyline6: string;
}

/** With a `radius`, every road within so many metres counts as the point's. */
export type TablePoint = Point & { radius?: number };

export const pointsOf = ({ polyline6 }: Road): Point[] =>
  codec.decode(polyline6, 6).map(([lat, lng]) => ({ lat, lng }));

export type Table = (Leg | null)[][];

/** One router's dialect. Null means that it answered, and that there is no way. */
export interface Router {
  /** The largest table that it takes. */
  block: { sources: number; targets: number };
  /** A router may give up on a whole table because of one of its points. */
  table(sources: TablePoint[], targets: TablePoint[], signal?: AbortSignal): Promise<Table | null>;
  route(from: Point, to: Point): Promise<Road | null>;
}

/** A point farther than this from any road is off the map. Left alone, routers snap it to a road however far. */
export const SNAP_METRES = 1000;

export const TABLE_TIMEOUT_MS = 60_000;
export const ROUTE_TIMEOUT_MS = 5000;

export class RouterDown extends Refusal {
  constructor(cause: string) {
    super(503, 'router_down', { cause });
  }
}

interface Question<T> {
  url: string;
  body?: object;
  timeout: number;
  signal?: AbortSignal;
  answer: z.ZodType<T>;
  /** Matches the text of a 400 that only says there is no way. */
  noWay: RegExp;
}

async function send({
  url,
  body,
  timeout,
  signal,
}: Question<unknown>): Promise<{ status: number; text: string }> {
  // Inside `AbortSignal.any`, an `AbortSignal.timeout` is garbage collected and never fires.
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), timeout);
  try {
    const response = await fetch(url, {
      ...(body && {
        method: 'POST',
        body: JSON.stringify(body),
        headers: { 'content-type': 'application/json' },
      }),
      redirect: 'manual',
      signal: AbortSignal.any([limit.signal, ...(signal ? [signal] : [])]),
    });
    return { status: response.status, text: await response.text() };
  } catch (error) {
    signal?.throwIfAborted();
    throw new RouterDown(limit.signal.aborted ? 'ETIMEDOUT' : causeOfFetch(error));
  } finally {
    clearTimeout(timer);
  }
}

function jsonOf(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function ask<T>(question: Question<T>): Promise<T | null> {
  // A kept-alive connection may close just as it is used.
  const { status, text } = await send(question).catch((error: unknown) => {
    if (error instanceof RouterDown && /SOCKET|ECONNRESET/.test(`${error.params.cause}`))
      return send(question);
    throw error;
  });
  if (status === 400 && question.noWay.test(text)) return null;
  const reply = jsonOf(text);
  const answer = status === 200 ? question.answer.safeParse(reply).data : undefined;
  if (answer) return answer;
  const said = [reply?.code, reply?.message, reply?.error]
    .filter((words) => typeof words === 'string')
    .join(': ');
  throw new RouterDown(`HTTP ${status} ${said.slice(0, 200)}`.trim());
}

/** `path` under the router's address, whose own query, such as a key, is kept. */
export function under(address: string, path: string, query = ''): string {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/\/*$/, '') + path;
  url.search = [url.search, query].filter(Boolean).join('&');
  return url.href;
}
