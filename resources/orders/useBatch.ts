import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { Operation } from '../../domain/api/calls.ts';

export type BatchCommand = Extract<Operation, `PUT /orders/any/batch_${string}`>;

interface Batch<O> {
  /** As they were at first: a live list drops an order as soon as it has ended. */
  orders: readonly O[];
  /** Those that the next `send` is for. */
  left: readonly O[];
  send: (fields: object) => Promise<void>;
}

/** One command for one order or many. Orders that refuse it are named with their reasons, and only they are tried again. */
export function useBatch<O extends { id: number; number: string }>(
  command: BatchCommand,
  given: readonly O[],
): Batch<O> {
  const translate = useTranslate();
  const [orders] = useState(given);
  const [left, setLeft] = useState(given);

  async function send(fields: object): Promise<void> {
    const ids = left.map(({ id }) => id);
    const { results } = await call(command, { body: { ...fields, orders: ids } });
    const refused = results.filter(({ ok }) => !ok);
    if (refused.length === 0) return;
    setLeft(left.filter((order) => refused.some(({ id }) => id === order.id)));
    if (orders.length === 1) throw new Error(refused[0]?.message ?? '');
    const reasons = refused.map(
      ({ id, message }) => `${orders.find((each) => each.id === id)?.number}: ${message}`,
    );
    const counts = { done: orders.length - refused.length, all: orders.length };
    throw new Error(translate('orders.partly_done', { ...counts, reasons: reasons.join('; ') }));
  }
  return { orders, left, send };
}
