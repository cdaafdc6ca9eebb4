import type { Account, SessionTokens } from '../../../domain/access/account.ts';
import { keep, phone, show, wipePhone } from './phone.ts';

export const MOBILE = '/api/mobile/v1';
export const TOO_LARGE = 413;
const PATIENCE_MILLISECONDS = 12_000;
const UPLOAD_PATIENCE_MILLISECONDS = 90_000;

/** The server heard us and said no. Any other failure means that it may not have heard. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

async function send<T>(method: string, url: string, body?: object, token?: string): Promise<T> {
  const isForm = body instanceof FormData;
  const response = await fetch(url, {
    method,
    body: isForm ? body : JSON.stringify(body),
    headers: {
      'accept-language': document.documentElement.lang,
      ...(token && { authorization: `Token token=${token}` }),
    },
    signal: AbortSignal.timeout(isForm ? UPLOAD_PATIENCE_MILLISECONDS : PATIENCE_MILLISECONDS),
  });
  if (response.status === TOO_LARGE) throw new Refusal(TOO_LARGE, 'too_large', response.statusText);
  // A hotspot's login page or any other error of a proxy is not JSON, and so counts as no signal.
  const reply = await response.json();
  if (response.ok) return reply;
  if (response.status >= 500) throw new Error(reply.message);
  throw new Refusal(
    response.status,
    reply.code,
    Object.values<string>(reply.errors ?? {}).join(' ') || reply.message,
  );
}

let renewing: Promise<void> | undefined;

/** When the refresh token is spent too, the driver signs in again. The outbox waits for that. */
async function renew(app_refresh_token: string): Promise<void> {
  try {
    await keep({ session: await send('POST', '/api/v2/user_sessions/any/refresh', { app_refresh_token }) });
  } catch (error) {
    if (error instanceof Refusal) await keep({ session: undefined });
    throw error;
  } finally {
    renewing = undefined;
  }
}

/** A call as the signed-in driver. */
export async function call<T>(
  method: 'GET' | 'POST' | 'PUT' | 'DELETE',
  url: string,
  body?: object,
): Promise<T> {
  const { session } = phone();
  try {
    return await send<T>(method, url, body, session?.app_token);
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 401 || !session) throw error;
    if (error.code === 'wiped') {
      await wipePhone(error.message);
      throw error;
    }
    if (phone().session === session) renewing ??= renew(session.app_refresh_token);
    await renewing;
    return send<T>(method, url, body, phone().session?.app_token);
  }
}

export async function signIn(path: '/sessions' | '/sessions/code', body: object): Promise<void> {
  const session = await send<Account & SessionTokens>('POST', MOBILE + path, body);
  const isSameDriver = session.email === phone().email;
  show({ notice: undefined });
  await keep({
    session,
    email: session.email,
    ...(!isSameDriver && { day: undefined, hasSeenTracker: false }),
  });
}

export async function signOut(): Promise<void> {
  await call('POST', `${MOBILE}/clock_out`);
  await call('DELETE', '/api/v2/user_sessions/any');
  await keep({ session: undefined, day: undefined });
}
