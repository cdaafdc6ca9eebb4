import {
  type Body,
  type InputArguments,
  type Operation,
  type Reply,
  requestOf,
} from '../../../domain/api/calls.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { keep, phone, show, wipePhone } from './phone.ts';

const NOT_MODIFIED = 304;
export const TOO_LARGE = 413;
export const TOO_OFTEN = 429;
const PATIENCE_MILLISECONDS = 12_000;
const UPLOAD_PATIENCE_MILLISECONDS = 90_000;
/** The server holds a question for the pulse for up to 45 seconds. */
const PULSE_PATIENCE_MILLISECONDS = 55_000;

/** There is no signal, or the server is in trouble. It may or may not have heard. */
export class NoAnswer extends Error {}

function noAnswer(cause: Error): never {
  throw new NoAnswer(cause.message, { cause });
}

/** The server heard us and said no. */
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
  headers?: Record<string, string>;
  patience?: number;
  isFile?: boolean;
  onHeaders?: (headers: Headers) => void;
}

async function send<T>(
  { url, method, body, headers, patience, isFile, onHeaders }: ApiRequest,
  token?: string,
): Promise<T> {
  const response = await fetch(url, {
    method,
    body,
    headers: {
      'accept-language': document.documentElement.lang,
      ...(token && { authorization: `Token token=${token}` }),
      ...headers,
    },
    signal: AbortSignal.timeout(patience ?? PATIENCE_MILLISECONDS),
  }).catch(noAnswer);
  onHeaders?.(response.headers);
  if (response.status === NOT_MODIFIED) return undefined as T;
  if (response.status === TOO_LARGE) throw new Refusal(TOO_LARGE, 'too_large', response.statusText);
  if (isFile && response.ok && response.headers.has('content-disposition'))
    return response.blob().catch(noAnswer) as Promise<T>;
  // A hotspot's login page or any other error of a proxy is not JSON, and so counts as no signal.
  const reply = await response.json().catch(noAnswer);
  if (response.ok) return reply;
  if (response.status >= 500) throw new NoAnswer(reply.message);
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
  // Someone else may have signed in while the answer was on its way.
  const isCurrent = (): boolean => phone().session?.app_refresh_token === app_refresh_token;
  try {
    const session = await callSignedOut('POST /user_sessions/any/refresh', { body: { app_refresh_token } });
    if (isCurrent()) await keep({ session });
  } catch (error) {
    if (error instanceof Refusal && isCurrent()) await keep({ session: undefined });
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
    // One driver's report must never go in another's name.
    if (phone().session?.id !== session.id) throw error;
    return send(request, phone().session?.app_token);
  }
}

/** A call as the signed-in driver. */
export const call = <O extends Operation>(operation: O, ...input: InputArguments<O>): Promise<Reply<O>> =>
  sendSignedIn(requestOf(operation, ...input));

export const fetchFile = <O extends Operation>(operation: O, ...input: InputArguments<O>): Promise<Blob> =>
  sendSignedIn({ ...requestOf(operation, ...input), isFile: true, patience: UPLOAD_PATIENCE_MILLISECONDS });

/** With no day, it is still the one that `etag` came with. */
export async function fetchDay(etag?: string): Promise<{ day?: DriverDay; etag?: string }> {
  const heard: { etag?: string } = {};
  const day = await sendSignedIn<DriverDay | undefined>({
    ...requestOf('GET /api/mobile/v1/day'),
    headers: etag ? { 'if-none-match': etag } : {},
    onHeaders: (headers) => Object.assign(heard, { etag: headers.get('etag') ?? undefined }),
  });
  return { day, ...heard };
}

/** Answers as soon as it is no longer `after`. */
export const awaitPulse = (after?: string): Promise<Reply<'GET /api/mobile/v1/pulse'>> =>
  sendSignedIn({
    ...requestOf('GET /api/mobile/v1/pulse', { query: { after } }),
    patience: PULSE_PATIENCE_MILLISECONDS,
  });

type FormOperation =
  | 'PUT /api/mobile/v1/job_constraints'
  | 'PUT /api/mobile/v1/vehicle_checks/pictures'
  | 'PUT /api/mobile/v1/messages';

/** For a call whose body is a form, as it may hold a picture. */
export function upload<O extends FormOperation>(
  operation: O,
  fields: Omit<Body<O>, 'file'>,
  file?: Blob,
): Promise<unknown> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.set(name, String(value));
  if (file) form.set('file', file);
  return sendSignedIn({
    url: operation.slice('PUT '.length),
    method: 'PUT',
    body: form,
    patience: file && UPLOAD_PATIENCE_MILLISECONDS,
  });
}

export type Credentials = Body<'POST /api/mobile/v1/sessions'> | Body<'POST /api/mobile/v1/sessions/code'>;

const NO_DAY = { day: undefined, etag: undefined, news: [], numbers: {}, scans: {}, payslips: undefined };

/** Positions from this phone are no longer theirs, so a driver who leaves it is clocked out. */
async function endSession(isLeaving: boolean): Promise<void> {
  if (isLeaving) await call('POST /api/mobile/v1/clock_out');
  await call('DELETE /user_sessions/any');
}

/** Whoever is signed in stays so if the credentials are refused. Otherwise what they have not sent waits for them in the outbox. */
export async function signIn(body: Credentials): Promise<void> {
  const session = await ('session' in body
    ? callSignedOut('POST /api/mobile/v1/sessions', { body })
    : callSignedOut('POST /api/mobile/v1/sessions/code', { body }));
  const isSameDriver = session.email === phone().email;
  // A code is spent by now, so nothing may stop the sign-in.
  if (phone().session) await endSession(!isSameDriver).catch(() => undefined);
  show({ notice: undefined });
  await keep({
    session,
    email: session.email,
    hasPush: false,
    ...(!isSameDriver && { ...NO_DAY, hasSeenTracker: false, seenStopId: 0 }),
  });
}

export async function signOut(): Promise<void> {
  await endSession(true);
  await keep({ session: undefined, ...NO_DAY });
}
