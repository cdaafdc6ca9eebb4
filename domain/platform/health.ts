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

export const healthReply = named(
  'Health',
  z.object({
    version: z.string(),
    store: z.object({ kind: z.enum(['embedded', 'postgres']), bytes: z.int(), servers: z.int() }),
    /** Whether the key to the store's secrets is itself under WAYBILL_SECRET_KEY. */
    secrets_locked: z.boolean(),
    /** Behind it, all callers look alike. */
    untrusted_proxy: untrustedProxyReply.nullable(),
    queues: z.array(queueHealthReply),
    failed_jobs: z.array(failedDutyReply),
    integrations: z.array(integrationStateReply),
    /** With `every_hours` at 0, none is scheduled. */
    backups: z.object({ every_hours: z.int(), folder: z.string(), last: storedBackupReply.nullable() }),
  }),
);
export type Health = z.output<typeof healthReply>;
