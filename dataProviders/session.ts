import { type Reply, requestOf } from '../domain/api/calls.ts';

export type Session = Reply<'POST /user_sessions/any/refresh'>;

const KEY = 'waybill.session';
const expiryListeners = new Set<() => void>();

export const storedSession = (): Session | null => JSON.parse(localStorage.getItem(KEY) ?? 'null');

export const storeSession = (session: Session): void => localStorage.setItem(KEY, JSON.stringify(session));

export const clearSession = (): void => localStorage.removeItem(KEY);

export function onSessionExpired(listener: () => void): () => void {
  expiryListeners.add(listener);
  return () => expiryListeners.delete(listener);
}

function expireSession(): void {
  clearSession();
  for (const listener of expiryListeners) listener();
}

async function refresh(refusedToken: string | undefined): Promise<boolean> {
  const session = storedSession();
  if (!session) return false;
  if (session.app_token !== refusedToken) return true;

  const { url, ...init } = requestOf('POST /user_sessions/any/refresh', {
    body: { app_refresh_token: session.app_refresh_token },
  });
  const response = await fetch(url, { ...init, headers: { 'content-type': 'application/json' } });
  if (response.ok) storeSession(await response.json());
  else if (response.status >= 500) throw new Error(response.statusText);
  return response.ok;
}

let renewing: Promise<boolean> | undefined;

/** Called when the server refuses a token. A refresh token works once, so callers share one attempt. */
export function renewSession(refusedToken: string | undefined): Promise<boolean> {
  renewing ??= refresh(refusedToken)
    .then((isRenewed) => {
      if (!isRenewed) expireSession();
      return isRenewed;
    })
    .finally(() => {
      renewing = undefined;
    });
  return renewing;
}

/** For a command that ends this session and answers with the next. A call refused meanwhile waits for that one. */
export async function replaceSession(command: () => Promise<Session>): Promise<void> {
  const replacing = command().then(storeSession);
  renewing = replacing
    .then(
      () => true,
      () => false,
    )
    .finally(() => {
      renewing = undefined;
    });
  await replacing;
}
