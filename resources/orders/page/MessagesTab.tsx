import type { ReactElement } from 'react';
import { call } from '../../../dataProviders/http.ts';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { Conversation } from '../../common/layout/Conversation.tsx';
import { useMessagesRead } from '../useMessagesRead.ts';

export function MessagesTab({ order }: { order: Order }): ReactElement {
  const query = useOrderDetail('GET /orders/{id}/messages', order.id);
  useMessagesRead(order.id, query.data);
  return (
    <Conversation
      query={query}
      postMessage={(text) =>
        call('POST /orders/{id}/messages', { params: { id: order.id }, body: { message: { text } } })
      }
      help="orders.messages.help"
      zone={order.time_zone}
    />
  );
}
