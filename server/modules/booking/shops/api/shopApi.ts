import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import type { Notice } from '../../../../../domain/booking/shopSales.ts';
import type { Stage } from '../../../../../domain/booking/shops.ts';
import type { Language } from '../../../../../domain/text/languages.ts';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { ServiceFailure } from '../../../platform/outside/callService.ts';
import { callOutside } from '../../../platform/outside/postOutside.ts';
import { unseal } from '../../../platform/secrets/seal.ts';
import { describeFailure } from '../../../platform/texts/texts.ts';
import { jsonIn } from '../read/loosely.ts';

/** What a shop is told of a delivery. */
export interface Progress {
  stage: Stage;
  at: Instant;
  /** Our order's. */
  number: string;
  link: string;
  firm: string;
  language: Language;
}

export type Polled = Pick<Notice, 'remote_id' | 'sale'>;

/** One shop's API. Each call throws a `ServiceFailure`, and is safe to repeat. */
export interface ShopApi {
  /** Reads an order, as that is what credentials most often lack the right to. */
  test: () => Promise<void>;
  /** A page at a time. */
  changedSince: (since: Instant) => AsyncIterable<Polled[]>;
  /** Makes those that are missing, and turns on those that the shop turned off. */
  register: (hookUrl: string) => Promise<void>;
  unregister: (hookUrl: string) => Promise<void>;
  write: (remoteId: string, progress: Progress) => Promise<void>;
}

export interface ShopAnswer {
  status: number;
  headers: IncomingMessage['headers'];
  body: unknown;
}

const LARGEST_ANSWER = 32 * 1024 * 1024;
const LONGEST_PAUSE_SECONDS = 10;
const TRIES_WHEN_THROTTLED = 4;

/** The status of a failure that is about one order, where the shop itself is well. */
export const ORDER_REFUSED = 422;

export function secretOf(sealed: string | null): string {
  const secret = sealed && unseal(sealed);
  if (!secret) throw new ServiceFailure('A secret was lost with the secret key. Enter it again');
  return secret;
}

/** A shop that is busy for a moment is waited for. A longer wait is a failure that says how long. */
export async function waitOut(seconds: number, tries: number, cause: string): Promise<void> {
  if (tries >= TRIES_WHEN_THROTTLED || seconds > LONGEST_PAUSE_SECONDS)
    throw new ServiceFailure(cause, 429, seconds);
  await sleep(seconds * 1000);
}

async function send(
  method: string,
  url: string,
  headers: Record<string, string>,
  body?: string,
): Promise<ShopAnswer> {
  try {
    const response = await callOutside(
      method,
      url,
      { accept: 'application/json', 'user-agent': 'Waybill', ...headers },
      body,
    );
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response) {
      size += chunk.length;
      if (size > LARGEST_ANSWER) throw new Error('The answer is too large');
      chunks.push(chunk);
    }
    return {
      status: response.statusCode ?? 0,
      headers: response.headers,
      body: jsonIn(new TextDecoder().decode(Buffer.concat(chunks))),
    };
  } catch (error) {
    throw new ServiceFailure(
      (error as Error).name === 'AbortError' ? 'ETIMEDOUT' : describeFailure(error).slice(0, 200),
    );
  }
}

/** `urlOf` is asked for each try, as a signed address serves once. Gives any answer but 429. */
export async function callShop(
  method: string,
  urlOf: () => string,
  headers: Record<string, string>,
  body?: object,
): Promise<ShopAnswer> {
  const isForm = body instanceof URLSearchParams;
  const type = body && { 'content-type': isForm ? 'application/x-www-form-urlencoded' : 'application/json' };
  for (let tries = 1; ; tries++) {
    const answer = await send(
      method,
      urlOf(),
      { ...headers, ...type },
      isForm ? String(body) : JSON.stringify(body),
    );
    if (answer.status !== 429) return answer;
    await waitOut(Number(answer.headers['retry-after']) || 1, tries, 'HTTP 429');
  }
}

/** A shop's own words, fit to be shown. */
export const quoted = (words: unknown): string =>
  typeof words === 'string'
    ? words
        .slice(0, 200)
        .replace(/[\s\p{C}]+/gu, ' ')
        .trim()
    : '';

/** Throws unless it succeeded, and has this shape. */
export function bodyOf<T>({ status, headers, body }: ShopAnswer, shape: z.ZodType<T>): T {
  if (status >= 300) {
    const { message, error_description, errors, error } = Object(body);
    const movedTo = headers.location?.replace(/\?.*/, '');
    const said = quoted(movedTo ? `→ ${movedTo}` : (message ?? error_description ?? errors ?? error));
    throw new ServiceFailure(
      `HTTP ${status} ${said}`.trim(),
      status,
      Number(headers['retry-after']) || undefined,
    );
  }
  const read = shape.safeParse(body);
  if (!read.success) throw new ServiceFailure(`HTTP ${status}, but not in this shop's format`);
  return read.data;
}
