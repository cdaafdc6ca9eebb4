import type { Language } from '../text/languages.ts';
import type { Instant } from '../time/instants.ts';
import type { Role } from './policy.ts';

export interface Permission {
  id: number;
  user_id: number;
  company_id: number;
  role_cd: number;
}

/** The signed-in user, as `GET /me` gives them. */
export interface Account {
  id: number;
  _id: number;
  first_name: string;
  last_name: string;
  email: string;
  mobile: string | null;
  user_type: Role;
  user_role_cd: number;
  city_id: number | null;
  language: Language | null;
  two_step: boolean;
  permissions: Permission[];
  /** The subjects of the access policy that a setting or their areas close to this user. */
  closed: string[];
}

/** Somewhere that a user is signed in. */
export interface OpenSession {
  id: number;
  address: string | null;
  user_agent: string | null;
  created_at: Instant;
  /** The one that asks. */
  current: boolean;
}

export interface SessionTokens {
  app_token: string;
  app_refresh_token: string;
  expires_at: Instant;
}
