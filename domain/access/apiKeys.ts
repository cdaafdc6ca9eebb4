import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';

export const KEY_SCOPES = ['quote', 'book', 'read'] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

const LOOK_UPS = ['GET /choices/places', 'GET /choices/services'];

/** The routes under `/api/v2` that each scope opens. A key reaches no other. */
const ROUTES: Record<KeyScope, readonly string[]> = {
  quote: [...LOOK_UPS, 'POST /orders/quote', 'POST /bookings/quote'],
  book: [
    ...LOOK_UPS,
    'POST /orders',
    'POST /orders/any/batch_create',
    'POST /orders/import',
    'POST /bookings',
    'PUT /orders/:id',
    'PUT /orders/:id/parcels',
    'PUT /orders/:id/cancel',
    'PUT /orders/any/batch_cancel',
    'DELETE /orders/:id',
  ],
  read: [
    ...LOOK_UPS,
    'GET /orders',
    'GET /orders/export',
    'GET /orders/:id',
    'GET /orders/:id/events',
    'GET /orders/:id/parts',
    'GET /orders/:id/job_constraints',
    'GET /orders/:id/proof_of_delivery',
    'GET /orders/:id/proofs/:proof_id/file',
  ],
};

/** `url` is the route's whole pattern, such as `/api/v2/orders/:id`. */
export const scopesFor = (method: string, url: string): KeyScope[] =>
  KEY_SCOPES.filter((scope) => ROUTES[scope].includes(`${method} ${url.replace(/^\/api\/v2/, '')}`));

export const apiKeyReply = named(
  'ApiKey',
  z.object({
    id: z.int(),
    company_id: z.int(),
    name: z.string(),
    /** The key's first characters, to tell it from the company's others. */
    prefix: z.string(),
    scopes: z.array(z.enum(KEY_SCOPES)),
    /** It works only in these service areas, its maker's. With none, it works in all. */
    area_names: z.array(z.string()),
    created_at: instant(),
    last_used_at: instant().nullable(),
    revoked_at: instant().nullable(),
  }),
);
export type ApiKey = z.output<typeof apiKeyReply>;
