import type { ApiKey } from '../../../../domain/access/apiKeys.ts';
import { type Action, can, type Role, type Subject } from '../../../../domain/access/policy.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { forbidden } from '../refusals/refusal.ts';

/** A signed-in user and the part of the firm that they see. A null list is no limit. */
export interface Viewer {
  id: number;
  name: string;
  role: Role;
  sessionId: number;
  sessionExpiresAt: Instant;
  companyIds: number[] | null;
  areaIds: number[] | null;
  /** The cities of those companies or areas. */
  cityIds: number[] | null;
  /** Subjects that the policy gives their role, and that a setting or their areas take away. */
  closed: string[];
  /** For a caller with an API key. It is no user and has no session, so both ids are 0. */
  apiKey?: Pick<ApiKey, 'id' | 'company_id' | 'scopes'>;
}

/** Null is the system itself, which may do anything. */
export type Actor = Viewer | null;

/** For a column that refers to a user. */
export const userIdOf = (actor: Actor): number | null => (actor && !actor.apiKey ? actor.id : null);

export function may<S extends Subject>(actor: Actor, subject: S, action: Action<S>): boolean {
  return actor === null || can(actor.role, subject, action);
}

export function demand<S extends Subject>(actor: Actor, subject: S, action: Action<S>): void {
  if (!may(actor, subject, action)) throw forbidden();
}
