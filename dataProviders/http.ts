import { HttpError } from 'ra-core';
import { renewSession, storedSession } from './session.ts';

export const API = '/api/v2';

export interface ErrorBody {
  code: string;
  message: string;
  errors: Record<string, string>;
}

async function send(url: string, init: RequestInit, token: string | undefined): Promise<Response> {
  const headers = new Headers(init.headers);
  headers.set('accept-language', document.documentElement.lang);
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

/** A request as the signed-in user. A token that has expired is renewed once, unseen. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const token = storedSession()?.app_token;
  const response = await send(url, init, token);
  const isRenewed = response.status === 401 && (await renewSession(token));
  return refuseFailure(isRenewed ? await send(url, init, storedSession()?.app_token) : response);
}

type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** A JSON call under `/api/v2`. */
export async function call<T>(method: Method, path: string, body?: unknown): Promise<T> {
  return (await request(API + path, { method, body: JSON.stringify(body) })).json();
}

/** The same with no session, where a 401 is a wrong password or a spent link. */
export async function callSignedOut<T>(
  method: Method,
  path: string,
  body?: unknown,
  linkToken?: string,
): Promise<T> {
  return (
    await refuseFailure(await send(API + path, { method, body: JSON.stringify(body) }, linkToken))
  ).json();
}

export const errorBodyOf = (error: unknown): Partial<ErrorBody> =>
  (error instanceof HttpError && error.body) || {};
