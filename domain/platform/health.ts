import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';
import { integrationStateReply } from './integrations.ts';

const failedDutyReply = named(
  'FailedDuty',
  z.object({
    id: z.string(),
    name: z.string(),
    cause: z.string().nullable(),
    failed_at: instant(),
  }),
);
export type FailedDuty = z.output<typeof failedDutyReply>;

const queueHealthReply = named(
  'QueueHealth',
  z.object({
    name: z.enum(['dispatch', 'webhooks', 'messages', 'jobs']),
    waiting: z.int(),
    /** How long the oldest has been past its time. */
    overdue_seconds: z.number(),
  }),
);
export type QueueHealth = z.output<typeof queueHealthReply>;

const storedBackupReply = named(
  'StoredBackup',
  z.object({
    file: z.string(),
    bytes: z.int(),
    /** Uploads whose files had been lost, and are not in it. */
    missing_uploads: z.int(),
    created_at: instant(),
  }),
);
export type StoredBackup = z.output<typeof storedBackupReply>;

const untrustedProxyReply = named(
  'UntrustedProxy',
  z.object({
    /** With `names_nobody`, it sends no `X-Forwarded-For`. */
    cause: z.enum(['not_trusted', 'names_nobody']),
    address: z.string(),
    /** What to start Waybill with. */
    setting: z.string(),
  }),
);
export type UntrustedProxy = z.output<typeof untrustedProxyReply>;
const lostSecretReply = named(
  'LostSecret',
  z.object({
    kind: z.enum([
      'setting',
      'mail',
      'middleware_token',
      'webhook_secret',
      'shop_secret',
      'shop_api_secret',
      'two_step',
    ]),
    /** Of the company, the shop or the user. */
    id: z.int(),
    /** The setting's code, the company's or shop's name, or the user's email. */
    name: z.string(),
  }),
);
export type LostSecret = z.output<typeof lostSecretReply>;

export const secretsHealthReply = named(
  'SecretsHealth',
  z.object({
    /** Null where WAYBILL_SECRET_KEY stands in for it. */
    key_file: z.string().nullable(),
    saved: z.boolean(),
    lost: z.array(lostSecretReply),
  }),
);
export type SecretsHealth = z.output<typeof secretsHealthReply>;

const pushRefusalReply = named(
  'PushRefusal',
  z.object({
    driver_id: z.int(),
    driver_name: z.string(),
    /** Null if the push service was not reached. */
    status: z.int().nullable(),
    cause: z.string(),
    refused_at: instant(),
    /** If not, they get no push until their phone subscribes again. */
    is_subscribed: z.boolean(),
  }),
);
export type PushRefusal = z.output<typeof pushRefusalReply>;

export const healthReply = named(
  'Health',
  z.object({
    version: z.string(),
    store: z.object({ kind: z.enum(['embedded', 'postgres']), bytes: z.int(), servers: z.int() }),
    /** Behind it, all callers look alike. */
    untrusted_proxy: untrustedProxyReply.nullable(),
    /** Without a `place` the database keeps them. With one, those `to_move` are on their way there. */
    uploads: z.object({ place: z.string().nullable(), to_move: z.int() }),
    queues: z.array(queueHealthReply),
    failed_jobs: z.array(failedDutyReply),
    push_refusals: z.array(pushRefusalReply),
    integrations: z.array(integrationStateReply),
    /** With `every_hours` at 0, none is scheduled. */
    backups: z.object({
      every_hours: z.int(),
      time_zone: z.string(),
      folder: z.string(),
      last: storedBackupReply.nullable(),
    }),
  }),
);
export type Health = z.output<typeof healthReply>;
