import type { Account, Permission } from '../domain/access/account.ts';
import type { User } from '../domain/entities/user.ts';
import type { AccessEntry, Activity } from '../domain/firm/people.ts';
import { call, callSignedOut } from './http.ts';
import { replaceSession, storedSession } from './session.ts';

export const fetchActivity = (userId: number, day?: string): Promise<Activity> =>
  call('GET', `/users/${userId}/activity${day ? `?day=${day}` : ''}`);

export const fetchAccessLog = (userId: number): Promise<AccessEntry[]> =>
  call('GET', `/users/${userId}/access_log`);

export const fetchPermissions = (userId: number): Promise<Permission[]> =>
  call('GET', `/users/${userId}/permissions`);

export const grantCompanies = (
  user: Pick<User, 'id' | 'user_type'>,
  companies: number[],
): Promise<Permission[]> =>
  call('POST', '/user_permissions', { user_id: user.id, role: user.user_type, companies });

export const revokePermission = (id: number): Promise<Permission> =>
  call('DELETE', `/user_permissions/${id}`);

export const makePasswordLink = (userId: number): Promise<{ link: string }> =>
  call('POST', `/users/${userId}/password_link`);

export const updateProfile = (user: Partial<Account>): Promise<Account> => call('PUT', '/me', { user });

/** A new password ends every session, and the reply is this browser's next one. */
export async function changePassword(user: Record<string, string>): Promise<void> {
  await replaceSession(() => callSignedOut('PUT', '/me/password', { user }, storedSession()?.app_token));
}
