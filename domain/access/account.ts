import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';
import { LANGUAGES } from '../text/languages.ts';
import { ROLES } from './policy.ts';

export const permissionReply = named(
  'Permission',
  z.object({ id: z.int(), user_id: z.int(), company_id: z.int(), role_cd: z.int() }),
);
export type Permission = z.output<typeof permissionReply>;

/** The signed-in user, as `GET /me` gives them. */
export const accountReply = named(
  'Account',
  z.object({
    id: z.int(),
    _id: z.int(),
    first_name: z.string(),
    last_name: z.string(),
    email: z.string(),
    mobile: z.string().nullable(),
    user_type: z.enum(ROLES),
    user_role_cd: z.int(),
    city_id: z.int().nullable(),
    language: z.enum(LANGUAGES).nullable(),
    two_step: z.boolean(),
    permissions: z.array(permissionReply),
    /** The subjects of the access policy that a setting or their areas close to this user. */
    closed: z.array(z.string()),
  }),
);
export type Account = z.output<typeof accountReply>;

/** Somewhere that a user is signed in. */
export const openSessionReply = named(
  'OpenSession',
  z.object({
    id: z.int(),
    address: z.string().nullable(),
    user_agent: z.string().nullable(),
    created_at: instant(),
    /** The one that asks. */
    current: z.boolean(),
  }),
);
export type OpenSession = z.output<typeof openSessionReply>;

const sessionTokensReply = named(
  'SessionTokens',
  z.object({ app_token: z.string(), app_refresh_token: z.string(), expires_at: instant() }),
);
export type SessionTokens = z.output<typeof sessionTokensReply>;

export const signedInReply = named('SignedIn', accountReply.extend(sessionTokensReply.shape));
