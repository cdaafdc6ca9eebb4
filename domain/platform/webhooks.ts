import * as z from 'zod';
import { freeForm, named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';

export const webhookDeliveryReply = named(
  'WebhookDelivery',
  z.object({
    id: z.int(),
    order_id: z.int().nullable(),
    payload: z.object({
      type: z.string(),
      timestamp: instant(),
      data: z.object({
        id: z.int(),
        company_id: z.int(),
        number: z.string(),
        external_id: z.string(),
        reference: z.string().nullable(),
        metadata: z.record(z.string(), freeForm),
        status: z.enum(ORDER_STATUSES),
      }),
    }),
    tries: z.int(),
    /** Null once it has been delivered or given up. */
    due_at: instant().nullable(),
    delivered_at: instant().nullable(),
    last_error: z.string().nullable(),
    created_at: instant(),
  }),
);
export type WebhookDelivery = z.output<typeof webhookDeliveryReply>;
