import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import type { Order } from '../../../domain/entities/order.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import type { BatchCommand } from '../useBatch.ts';
import { useBatch } from '../useBatch.ts';

export interface BatchProps {
  orders: readonly (Pick<Order, 'id' | 'number' | 'company_id'> & Partial<Pick<Order, 'time_zone'>>)[];
  onClose: () => void;
}

interface Props extends BatchProps {
  /** A text that names one order by `number`, and several by their count. */
  title: string;
  action: string;
  failed: string;
  done: string;
  command: BatchCommand;
  defaultValues?: FieldValues;
  children: ReactNode;
}

/** One command for one order or many. */
export function BatchDialog({ orders: given, title, command, ...dialog }: Props): ReactElement {
  const translate = useTranslate();
  const { orders, send } = useBatch(command, given);
  return (
    <CommandDialog
      {...dialog}
      title={translate(title, { smart_count: orders.length, number: orders[0]?.number })}
      command={send}
      changes={['orders']}
    />
  );
}
