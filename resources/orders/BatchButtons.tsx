import { Button } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useGetMany, useListContext, useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import type { Order } from '../../domain/entities/order.ts';
import { CancelOrderDialog } from './CancelOrderDialog.tsx';
import { CompleteDialog } from './dialogs/CompleteDialog.tsx';
import { RejectDialog } from './dialogs/RejectDialog.tsx';
import { RescheduleDialog } from './dialogs/RescheduleDialog.tsx';
import { ResetDialog } from './dialogs/ResetDialog.tsx';

const COMMANDS = [
  { label: 'orders.reset.action', right: 'dispatch', Form: ResetDialog },
  { label: 'orders.reschedule.action', right: 'dispatch', Form: RescheduleDialog },
  { label: 'orders.reject.action', right: 'dispatch', Form: RejectDialog },
  { label: 'orders.complete.action', right: 'dispatch', Form: CompleteDialog },
  { label: 'orders.cancel.action', right: 'cancel', Form: CancelOrderDialog },
];

/** What can be done to the ticked rows of the surrounding list. */
export function BatchButtons(): ReactElement {
  const translate = useTranslate();
  const { selectedIds = [], onUnselectItems } = useListContext<Order>();
  const [open, setOpen] = useState<(typeof COMMANDS)[number] | null>(null);
  // The ticks may be on other pages.
  const { data: orders } = useGetMany<Order>('orders', { ids: selectedIds }, { enabled: open !== null });

  function close(): void {
    setOpen(null);
    onUnselectItems?.();
  }

  return (
    <>
      {COMMANDS.filter(({ right }) => mayI('orders', right)).map((command) => (
        <Button key={command.label} size="small" onClick={() => setOpen(command)}>
          {translate(command.label)}
        </Button>
      ))}
      {open && orders && <open.Form orders={orders} onClose={close} />}
    </>
  );
}
