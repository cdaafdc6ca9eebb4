import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { sendBatch } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { CommandDialog } from '../../common/CommandDialog.tsx';

export interface BatchProps {
  orders: readonly Pick<Order, 'id' | 'number' | 'company_id'>[];
  onClose: () => void;
}

interface Props extends BatchProps {
  /** A text that names one order by `number`, and several by their count. */
  title: string;
  action: string;
  failed: string;
  done: string;
  command: string;
  defaultValues?: FieldValues;
  children: ReactNode;
}

/** One command for one order or many. Orders that refuse it are named with their reasons, and only they are tried again. */
export function BatchDialog({ orders: given, title, command, ...dialog }: Props): ReactElement {
  const translate = useTranslate();
  // A live list drops an order as soon as it has ended.
  const [orders] = useState(given);
  const [waiting, setWaiting] = useState(orders.map(({ id }) => id));

  async function send(values: FieldValues): Promise<void> {
    const refused = (await sendBatch(command, waiting, values)).filter(({ ok }) => !ok);
    if (refused.length === 0) return;
    setWaiting(refused.map(({ id }) => id));
    if (orders.length === 1) throw new Error(refused[0]?.message ?? '');
    const reasons = refused.map(
      ({ id, message }) => `${orders.find((each) => each.id === id)?.number}: ${message}`,
    );
    const counts = { done: orders.length - refused.length, all: orders.length };
    throw new Error(translate('orders.partly_done', { ...counts, reasons: reasons.join('; ') }));
  }

  return (
    <CommandDialog
      {...dialog}
      title={translate(title, { smart_count: orders.length, number: orders[0]?.number })}
      command={send}
      changes={['orders']}
    />
  );
}
