import type { Account, Permission } from '../domain/access/account.ts';
import type { Body } from '../domain/api/calls.ts';
import type { User } from '../domain/entities/user.ts';
import type { AccessEntry, Activity } from '../domain/firm/people.ts';
import { call, callSignedOut } from './http.ts';
import { replaceSession, storedSession } from './session.ts';

export const fetchActivity = (userId: number, day?: string): Promise<Activity> =>
  call('GET /users/{id}/activity', { params: { id: userId }, query: { day: day || undefined } });

export const fetchAccessLog = (userId: number): Promise<AccessEntry[]> =>
  call('GET /users/{id}/access_log', { params: { id: userId } });

export const fetchPermissions = (userId: number): Promise<Permission[]> =>
  call('GET /users/{id}/permissions', { params: { id: userId } });

export const grantCompanies = (
  user: Pick<User, 'id' | 'user_type'>,
  companies: number[],
): Promise<Permission[]> =>
  call('POST /user_permissions', {
    body: { user_id: user.id, role: user.user_type as Body<'POST /user_permissions'>['role'], companies },
  });

export const revokePermission = (id: number): Promise<Permission> =>
  call('DELETE /user_permissions/{id}', { params: { id } });

export const makePasswordLink = (userId: number): Promise<{ link: string }> =>
  call('POST /users/{id}/password_link', { params: { id: userId } });

export const updateProfile = (user: Body<'PUT /me'>['user']): Promise<Account> =>
  call('PUT /me', { body: { user } });

/** A new password ends every session, and the reply is this browser's next one. */
export async function changePassword(user: Body<'PUT /me/password'>['user']): Promise<void> {
  await replaceSession(() =>
    callSignedOut('PUT /me/password', { body: { user } }, storedSession()?.app_token),
  );
}
