import type { Channel, MessageTemplate, Occasion } from '../../../domain/field/customerMessages.ts';
import type { Rating } from '../../../domain/field/tracking.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface CustomerMessage {
  id: number;
  order_id: number;
  occasion: Occasion;
  channel: Channel;
  /** Of the delivery, so that a second attempt is announced afresh. */
  attempt: number;
  tries: number;
  /** Null once it has been sent or given up. */
  due_at: Instant | null;
}

export interface CustomerTables {
  ratings: Table<Rating & { order_id: number; created_at: Instant }>;
  message_templates: Table<MessageTemplate & { company_id: number }>;
  customer_messages: Table<CustomerMessage>;
  /** `address` is an email or a phone. */
  opt_outs: Table<{ company_id: number; address: string }>;
}
