import {
  type Body,
  type InputArguments,
  type Operation,
  type Reply,
  requestOf,
} from '../../../domain/api/calls.ts';
import { keep, phone, show, wipePhone } from './phone.ts';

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

interface ApiRequest {
  url: string;
  method: string;
  body?: string | FormData;
}

async function send<T>({ url, method, body }: ApiRequest, token?: string): Promise<T> {
  const isForm = body instanceof FormData;
  const response = await fetch(url, {
    method,
    body,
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

const callSignedOut = <O extends Operation>(operation: O, ...input: InputArguments<O>): Promise<Reply<O>> =>
  send(requestOf(operation, ...input));

let renewing: Promise<void> | undefined;

/** When the refresh token is spent too, the driver signs in again. The outbox waits for that. */
async function renew(app_refresh_token: string): Promise<void> {
  try {
    await keep({
      session: await callSignedOut('POST /user_sessions/any/refresh', { body: { app_refresh_token } }),
    });
  } catch (error) {
    if (error instanceof Refusal) await keep({ session: undefined });
    throw error;
  } finally {
    renewing = undefined;
  }
}

async function sendSignedIn<T>(request: ApiRequest): Promise<T> {
  const { session } = phone();
  try {
    return await send(request, session?.app_token);
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 401 || !session) throw error;
    if (error.code === 'wiped') {
      await wipePhone(error.message);
      throw error;
    }
    if (phone().session === session) renewing ??= renew(session.app_refresh_token);
    await renewing;
    return send(request, phone().session?.app_token);
  }
}

/** A call as the signed-in driver. */
export const call = <O extends Operation>(operation: O, ...input: InputArguments<O>): Promise<Reply<O>> =>
  sendSignedIn(requestOf(operation, ...input));

type FormOperation = 'PUT /api/mobile/v1/job_constraints' | 'PUT /api/mobile/v1/vehicle_checks/pictures';

/** For a call whose body is a form, as it may hold a picture. */
export function upload<O extends FormOperation>(
  operation: O,
  fields: Omit<Body<O>, 'file'>,
  file?: Blob,
): Promise<unknown> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.set(name, String(value));
  if (file) form.set('file', file);
  return sendSignedIn({ url: operation.slice('PUT '.length), method: 'PUT', body: form });
}

export type Credentials = Body<'POST /api/mobile/v1/sessions'> | Body<'POST /api/mobile/v1/sessions/code'>;

export async function signIn(body: Credentials): Promise<void> {
  const session = await ('session' in body
    ? callSignedOut('POST /api/mobile/v1/sessions', { body })
    : callSignedOut('POST /api/mobile/v1/sessions/code', { body }));
  const isSameDriver = session.email === phone().email;
  show({ notice: undefined });
  await keep({
    session,
    email: session.email,
    ...(!isSameDriver && { day: undefined, hasSeenTracker: false }),
  });
}

export async function signOut(): Promise<void> {
  await call('POST /api/mobile/v1/clock_out');
  await call('DELETE /user_sessions/any');
  await keep({ session: undefined, day: undefined });
}
