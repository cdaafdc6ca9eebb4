import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { useCause } from '../../common/commands/useCause.ts';
import type { OrderDialogProps } from '../dialogs/corrections.tsx';
import { againForm } from './againForm.ts';
import { BookingDialog, CreateOrderDialog } from './CreateOrderDialog.tsx';

/** The order form, filled in from `order`. "Create and take another" goes on to an empty one. */
export function BookAgainDialog({ order: { id, number }, onClose }: OrderDialogProps): ReactNode {
  const translate = useTranslate();
  const notify = useNotify();
  const causeOf = useCause();
  const [isBooked, setBooked] = useState(false);
  // Its times depend on when it is asked for, so it is read once for each opening.
  const { data: again, error } = useQuery({
    queryKey: ['again', id],
    queryFn: () => call('GET /orders/{id}/again', { params: { id } }),
    gcTime: 0,
    staleTime: Infinity,
  });
  useEffect(() => {
    if (!error || again) return;
    notify(causeOf('orders.again.failed', error), { type: 'error' });
    onClose();
  });
  if (isBooked) return <CreateOrderDialog onClose={onClose} />;
  if (!again) return null;

  const { gone, drops, pickup, place_id } = again;
  const needsPickup =
    !place_id && (gone.includes('site') || gone.includes('company') || !pickup.address_line_1);
  const notice = (
    <Alert severity={gone.length > 0 ? 'warning' : 'info'} sx={{ mb: 1.5 }}>
      {[
        translate('orders.again.filled_in', { number, smart_count: drops.length }),
        ...gone.map((what) => translate(`orders.again.gone.${what}`)),
      ].join(' ')}
    </Alert>
  );
  return (
    <BookingDialog
      form={againForm(again)}
      firstStep={needsPickup ? 'pickup' : 'drop_off'}
      notice={notice}
      onClose={onClose}
      onAnother={() => setBooked(true)}
    />
  );
}
