import type { Role } from '../../domain/access/policy.ts';

/** The lists of people. All are the one `users` entity, and the first role is what a new one gets. */
export const USER_LISTS = {
  drivers: ['driver'],
  dispatchers: ['dispatcher'],
  observers: ['observer'],
  users: ['controller', 'manager', 'admin'],
} as const satisfies Record<string, readonly Role[]>;

export type UserListName = keyof typeof USER_LISTS;
