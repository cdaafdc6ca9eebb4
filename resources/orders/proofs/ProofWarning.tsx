import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import type { Order } from '../../../domain/entities/order.ts';

const MOST_NAMED = 10;

/** The office may finish an order without its mandatory proofs, and is told so first. */
export function ProofWarning({ orders }: { orders: readonly Pick<Order, 'id' | 'number'>[] }): ReactNode {
  const translate = useTranslate();
  const ids = orders.map(({ id }) => id);
  const { data = [] } = useQuery({
    queryKey: ['owed_proofs', ids],
    queryFn: () => call('POST /orders/any/owed_proofs', { body: { orders: ids } }),
  });
  return (['pickup', 'delivery'] as const).map((visit) => {
    const numbers = orders
      .filter(({ id }) => data.some((owed) => owed.order_id === id && owed.visit === visit))
      .map(({ number }) => number);
    if (numbers.length === 0) return null;
    return (
      <Alert key={visit} severity="warning" sx={{ mb: 1 }}>
        {translate(`proofs.owed.${visit}`, {
          numbers: numbers.slice(0, MOST_NAMED).join(', ') + (numbers.length > MOST_NAMED ? '…' : ''),
        })}
      </Alert>
    );
  });
}
