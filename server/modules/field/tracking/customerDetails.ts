import type { JobConstraints } from '../../../../domain/field/proofReplies.ts';
import type { CustomerDetails } from '../../../../domain/field/tracking.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { whereLeft } from '../../lifecycle/events/whereLeft.ts';
import { parcelsOf } from '../../lifecycle/goods/custody.ts';
import type { Reading } from '../../platform/work/work.ts';
import { hasOptedOut } from '../customerMessages/optOuts.ts';
import { templatesOf } from '../customerMessages/routes.ts';
import { constraintsOf, pinOf } from '../proofs/constraints.ts';

export const addressesOf = ({ email, phone }: Job): string[] =>
  [email, phone].filter((address) => address !== null);

/** The driver knows the phone number, so the PIN is shown only to whoever has the link itself. */
export async function customerDetails(
  reading: Reading,
  order: OrderRow,
  delivery: Job,
  hasLink: boolean,
): Promise<CustomerDetails> {
  const [{ rules, proofs }] = (await constraintsOf(reading, [order], [delivery])) as [JobConstraints];
  const isDelivered = delivery.status === 'done';
  const isComing = !order.ended_at && order.status !== 'on_hold';
  const shown = proofs.filter(
    ({ attempt, kind, user_id }) =>
      isDelivered &&
      user_id === delivery.user_id &&
      attempt === delivery.attempts - 1 &&
      ['picture', 'signature', 'text'].includes(kind),
  );
  const rating =
    isDelivered &&
    (await reading.db
      .selectFrom('ratings')
      .select(['stars', 'comment'])
      .where('order_id', '=', order.id)
      .executeTakeFirst());
  const parcels = isDelivered ? await parcelsOf(reading, order.id) : [];
  const sendsMessages = (await templatesOf(reading, order.company_id)).some(({ enabled }) => enabled);
  return {
    pin: hasLink && rules.pin !== 'disabled' && isComing ? pinOf(order) : null,
    proofs: shown.map(({ id, kind, text }) => ({ id, kind, text })),
    left: isDelivered ? await whereLeft(reading, order.id) : null,
    undelivered_count: parcels.filter(({ holder }) => holder !== 'customer').length,
    customer_note: delivery.customer_note,
    can_leave_note: !order.ended_at,
    can_rate: isDelivered,
    rating: rating || null,
    gets_messages: sendsMessages
      ? !(await hasOptedOut(reading, order.company_id, addressesOf(delivery)))
      : null,
  };
}
