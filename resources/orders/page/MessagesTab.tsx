import type { ReactElement } from 'react';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { OrderMessage } from '../../../domain/orders/parts.ts';
import { Conversation } from '../../common/layout/Conversation.tsx';
import { useMessagesRead } from '../useMessagesRead.ts';

export function MessagesTab({ order }: { order: Order }): ReactElement {
  const query = useOrderDetail<OrderMessage[]>(order.id, 'messages');
  useMessagesRead(order.id, query.data);
  return (
    <Conversation
      query={query}
      path={`/orders/${order.id}/messages`}
      help="orders.messages.help"
      zone={order.time_zone}
    />
  );
}
