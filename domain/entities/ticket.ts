import { RISKS } from '../orders/risks.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import { choice, line, optional, preset, ref } from './fields.ts';

/** `message` is a driver or a merchant writing on an order, `report_kept` a step taken offline that no longer fits, `goods_given_up` parcels that were replaced and are still with a driver, and `goods_left` those of an order that ended while they were at a warehouse on their way. Only `manual` is raised by a person. */
const TICKET_KINDS = [
  'manual',
  'message',
  'report_kept',
  'goods_given_up',
  'goods_left',
  'pickup_failed',
  'parcels_missing',
  'cash_short',
  'shop_changed',
  ...RISKS,
] as const;

/** A problem that needs a person. */
export const ticket = defineEntity({
  name: 'tickets',
  bodyKey: 'ticket',
  writable: {
    order_id: optional(ref('orders')),
    subject: optional(line()),
    status: preset(choice(['open', 'closed']), 'open'),
    owner_id: optional(ref('users')),
  },
  readOnly: {
    kind: choice(TICKET_KINDS),
    driver_id: optional(ref('users')),
    author_name: optional(line()),
    city_id: optional(ref('cities')),
    service_area_id: optional(ref('service_areas')),
  },
  title: ['subject'],
  columns: ['kind', 'order_id', 'driver_id', 'subject', 'owner_id', 'status'],
  filters: ['status', 'kind'],
  search: ['subject', 'order_id', 'driver_id'],
});

export type Ticket = RecordOf<typeof ticket>;
