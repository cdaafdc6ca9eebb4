import type { AuthProvider } from 'ra-core';
import type { Account } from '../domain/access/account.ts';
import { can, isCompanyRole } from '../domain/access/policy.ts';
import { call, callSignedOut } from './http.ts';
import { queryClient } from './queryClient.ts';
import { clearSession, type Session, storedSession, storeSession } from './session.ts';

export const LOGIN_PATH = '/auth/login';

/** The policy table's answer for the signed-in user. */
export function mayI(subject: string, action: string): boolean {
  const session = storedSession();
  return session !== null && !session.closed?.includes(subject) && can(session.user_type, subject, action);
}

export function amMerchant(): boolean {
  const session = storedSession();
  return session !== null && isCompanyRole(session.user_type);
}

export function beginSession(session: Session): void {
  queryClient.clear();
  storeSession(session);
}

export async function signIn(email: string, password: string, code?: string): Promise<void> {
  beginSession(
    await callSignedOut('POST /user_sessions', { body: { user_session: { email, password, code } } }),
  );
}

/** A role or a name may have changed since the sign-in. */
export async function refreshAccount(): Promise<Account> {
  const account = await call('GET /me');
  const session = storedSession();
  if (session) storeSession({ ...session, ...account });
  return account;
}

export async function signOut(): Promise<void> {
  // Signing out of this browser must work even with the server out of reach.
  await callSignedOut('DELETE /user_sessions/any', {}, storedSession()?.app_token).catch(() => undefined);
  clearSession();
}

const POLICY_ACTIONS: Record<string, string> = { list: 'read', show: 'read' };

/** Signing in, and what follows a lost session, are outside react-admin: the shell sees to both. */
export const authProvider: AuthProvider = {
  login: ({ email, password }) => signIn(email, password),
  logout: signOut,
  checkAuth: async () => undefined,
  checkError: async () => undefined,
  canAccess: async ({ resource, action }) => mayI(resource, POLICY_ACTIONS[action] ?? action),
};
