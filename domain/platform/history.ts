import * as z from 'zod';
import { freeForm, named } from '../api/shapes.ts';
import { id, instant } from '../entities/fields.ts';

/** By field name. A setting's name is `settings.<code>`. */
const changes = named('Changes', z.record(z.string(), z.object({ before: freeForm, after: freeForm })));
export type Changes = z.output<typeof changes>;

/** One line of a record's audit log. With no actor, the system made the change. */
export const historyEntry = named(
  'HistoryEntry',
  z.object({
    id: id(),
    action: z.enum(['created', 'updated', 'archived', 'restored', 'deleted']),
    actor_id: id().nullable(),
    actor_name: z.string().nullable(),
    changes,
    created_at: instant(),
  }),
);
export type HistoryEntry = z.output<typeof historyEntry>;

/** Stands in the log for a password or a token. */
export const HIDDEN = '••••••';
