import { HttpError } from 'ra-core';
import {
  type Input,
  type InputArguments,
  type Operation,
  type Reply,
  requestOf,
  type Taking,
} from '../domain/api/calls.ts';
import type { Schemas } from '../domain/api/generated.ts';
import { renewSession, storedSession } from './session.ts';
import { writeOnce } from './writeOnce.ts';

type ErrorBody = Schemas['Error'];

/** The console's language with the browser's country, which says how the user's spreadsheet writes numbers. */
function readersLocale(): string {
  const { lang } = document.documentElement;
  const [, region] = /-([A-Z]{2}|\d{3})\b/.exec(navigator.language) ?? [];
  return region && !lang.includes('-') ? `${lang}-${region}` : lang;
}

async function send(url: string, init: RequestInit, token: string | undefined): Promise<Response> {
  const headers = new Headers(init.headers);
  headers.set('accept-language', readersLocale());
  if (token) headers.set('authorization', `Token token=${token}`);
  if (typeof init.body === 'string') headers.set('content-type', 'application/json');
  return fetch(url, { ...init, headers }).catch((error: Error) => {
    throw error.name === 'AbortError' ? error : new HttpError('ra.notification.http_error', 0);
  });
}

async function refuseFailure(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body: Partial<ErrorBody> = await response.json().catch(() => ({}));
  throw new HttpError(body.message ?? 'ra.notification.http_error', response.status, body);
}

/** A token that has expired is renewed once, unseen. */
async function sendSignedIn(url: string, init: RequestInit): Promise<Response> {
  const token = storedSession()?.app_token;
  const response = await send(url, init, token);
  const isRenewed = response.status === 401 && (await renewSession(token));
  return refuseFailure(isRenewed ? await send(url, init, storedSession()?.app_token) : response);
}

/** A request as the signed-in user. One that can be called off only reads, whatever its method. */
export function request(url: string, init: RequestInit = {}): Promise<Response> {
  if ((init.method ?? 'GET') === 'GET' || init.signal) return sendSignedIn(url, init);
  return writeOnce(url, init, (key) => {
    const headers = new Headers(init.headers);
    if (!headers.has('idempotency-key')) headers.set('idempotency-key', key);
    return sendSignedIn(url, { ...init, headers });
  });
}

/** For a reply that is a file or a stream. `init` adds headers, a signal, or a body that is no JSON. */
export function callRaw<O extends Operation>(
  operation: O,
  input: Input<O>,
  init?: RequestInit,
): Promise<Response> {
  const { url, ...parts } = requestOf(operation, ...([input] as InputArguments<O>));
  return request(url, { ...parts, ...init });
}

/** A call whose path, input and reply are typed from the OpenAPI document. */
export function call<O extends Taking<Record<never, never>>>(operation: O): Promise<Reply<O>>;
export function call<O extends Operation>(
  operation: O,
  input: Input<O>,
  init?: RequestInit,
): Promise<Reply<O>>;
export async function call(
  operation: Operation,
  input: Input<Operation> = {},
  init?: RequestInit,
): Promise<unknown> {
  return (await callRaw(operation, input, init)).json();
}

/** The same with no session, where a 401 is a wrong password or a spent link. */
export async function callSignedOut<O extends Operation>(
  operation: O,
  input: Input<O>,
  linkToken?: string,
): Promise<Reply<O>> {
  const { url, ...init } = requestOf(operation, ...([input] as InputArguments<O>));
  return (await refuseFailure(await send(url, init, linkToken))).json();
}

export const errorBodyOf = (error: unknown): Partial<ErrorBody> =>
  (error instanceof HttpError && error.body) || {};
