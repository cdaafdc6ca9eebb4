import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { Refusal } from '../refusals/refusal.ts';

const TIMEOUT_SECONDS = 20;
const LONGEST_PAUSE_SECONDS = 10;
const THROTTLED = [429, 503];

/** `reason` is shown to admins, so it never quotes an address or a key. */
export class ServiceFailure extends Refusal {
  constructor(
    readonly reason: string,
    readonly httpStatus = 0,
    readonly retrySeconds?: number,
  ) {
    super(409, 'service_failed', { cause: reason });
  }
}

export interface ServiceCall<T> {
  url: string;
  headers?: Record<string, string>;
  /** Makes it a POST. An object is sent as JSON. */
  body?: object | string;
  answer: z.ZodType<T>;
  /** How often to try again when throttled. */
  retries?: number;
  timeoutSeconds?: number;
  /** Blanked out, should the service repeat it in an error. */
  secret?: string;
  /** Hears the headers of a reply that succeeded. */
  onHeaders?: (headers: Headers) => void;
}

/** Why a `fetch` failed. The address may hold a key, so this never quotes it. */
export function causeOfFetch(error: unknown): string {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  return name === 'TimeoutError' ? 'ETIMEDOUT' : (cause?.code ?? name);
}

async function send({
  url,
  headers,
  body,
  timeoutSeconds = TIMEOUT_SECONDS,
}: ServiceCall<unknown>): Promise<[Response, string]> {
  try {
    const response = await fetch(url, {
      ...(body && { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }),
      headers: {
        accept: 'application/json',
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutSeconds * 1000),
    });
    return [response, await response.text()];
  } catch (error) {
    throw new ServiceFailure(causeOfFetch(error));
  }
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Each service has its own place for the reason. */
function reasonIn(response: Response, text: string): string {
  const reply = Object(jsonOf(text));
  const places = [
    response.headers.get('x-bamboohr-error-message'),
    reply.error?.message,
    reply.error,
    reply.message,
    reply.detail,
  ];
  return places.find((words) => typeof words === 'string') ?? response.statusText;
}

/** Calls a service whose address an admin has set. */
export async function callService<T>(call: ServiceCall<T>): Promise<T> {
  const { retries = 0, secret } = call;
  const [response, text] = await send(call);
  if (response.ok) {
    call.onHeaders?.(response.headers);
    const answer = call.answer.safeParse(jsonOf(text));
    if (answer.success) return answer.data;
    throw new ServiceFailure(`HTTP ${response.status}, but not in this service's format`);
  }
  const retrySeconds = Number.parseInt(response.headers.get('retry-after') ?? '', 10);
  const pause = Number.isNaN(retrySeconds) ? undefined : retrySeconds;
  if (retries > 0 && THROTTLED.includes(response.status) && (pause ?? 0) <= LONGEST_PAUSE_SECONDS) {
    await sleep((pause ?? 1) * 1000);
    return callService({ ...call, retries: retries - 1 });
  }
  const said = reasonIn(response, text).replaceAll('\0', '');
  const reason = `HTTP ${response.status} ${secret ? said.replaceAll(secret, '…') : said}`;
  throw new ServiceFailure(reason.slice(0, 200).trim(), response.status, pause);
}
