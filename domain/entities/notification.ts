import { defineEntity, type RecordOf } from './entity.ts';
import { choice, flag, note, optional, preset, ref } from './fields.ts';

const NOTIFICATION_KINDS = [
  'note',
  'message',
  'dispatch_exhausted',
  'attempt_failed',
  'merchant_cancelled',
  'recipient_moved',
  'webhooks_stopped',
  'shop_orders_waiting',
  'shop_failing',
  'key_revoked',
  'key_narrowed',
  'priced_by_road',
  'document_expiring',
  'document_lapsed',
  'vehicle_fault',
  'vehicle_unsafe',
  'route_needs_driver',
  'route_needs_planning',
  'billing_run',
  'over_credit_limit',
  'card_payment',
  'stop',
] as const;

/** A line in one person's inbox. A `note` is written by a person; the rest follow from events. A `stop` is for a driver's app. */
export const notification = defineEntity({
  name: 'notifications',
  bodyKey: 'notification',
  writable: {
    /** Left out, it is the sender's own reminder. */
    user_id: optional(ref('users')),
    message: optional(note()),
    read: preset(flag(), false),
  },
  readOnly: {
    kind: choice(NOTIFICATION_KINDS),
    sender_id: optional(ref('users')),
    order_id: optional(ref('orders')),
    vehicle_id: optional(ref('vehicles')),
    document_id: optional(ref('documents')),
  },
  title: [],
  columns: ['kind', 'order_id', 'message', 'sender_id'],
  filters: ['kind', 'read'],
  search: ['message', 'order_id'],
});

export type Notification = RecordOf<typeof notification>;
