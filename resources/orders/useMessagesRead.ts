import { useEffect } from 'react';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import type { Message } from '../../domain/orders/parts.ts';

/** Tells the rest of the office that these messages, which are on the screen, have been read. */
export function useMessagesRead(orderId: number | null, messages: Message[] | undefined): void {
  const last_id = messages?.at(-1)?.id;
  useEffect(() => {
    if (!orderId || !last_id || !mayI('tickets', 'edit')) return;
    // If this fails they stay marked as unread, which is harmless.
    call('PUT /orders/{id}/messages/read', { params: { id: orderId }, body: { last_id } }).catch(
      () => undefined,
    );
  }, [orderId, last_id]);
}
