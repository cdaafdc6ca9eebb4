import type { ReactElement } from 'react';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { OrderMessage } from '../../../domain/orders/parts.ts';
import { Conversation } from '../../common/Conversation.tsx';

export function MessagesTab({ order }: { order: Order }): ReactElement {
  const query = useOrderDetail<OrderMessage[]>(order.id, 'messages');
  return (
    <Conversation
      query={query}
      path={`/orders/${order.id}/messages`}
      help="orders.messages.help"
      zone={order.time_zone}
    />
  );
}
