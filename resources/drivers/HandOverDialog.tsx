import { Alert, FormControlLabel, Radio, RadioGroup } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import type { LiveOrder } from '../../domain/dispatch/board.ts';
import type { DriverOption } from '../../domain/dispatch/drivers.ts';
import type { OrderWithParcels } from '../../domain/dispatch/workInHand.ts';
import { hasEnded } from '../../domain/orders/lifecycle.ts';
import { firstFew } from '../../domain/text/firstFew.ts';
import { messageOf } from '../common/commands/useCause.ts';
import { ParcelsTable } from '../goods/ParcelsTable.tsx';
import { useWorkInHand } from '../goods/WorkInHandTable.tsx';
import { useBatch } from '../orders/useBatch.ts';
import { DriverPicker } from './DriverPicker.tsx';

const SOURCES = ['from_driver', 'fresh_goods'];

/** The parcels that move, and a warning about any others that the driver has. */
function Load({ orders }: { orders: readonly LiveOrder[] }): ReactElement {
  const translate = useTranslate();
  const inHand = useWorkInHand({ owner: 'users', id: orders[0]?.user_id ?? 0 }).data?.orders ?? [];
  const isChosen = ({ id }: OrderWithParcels): boolean => orders.some((order) => order.id === id);
  const staying = inHand.filter(
    (order) =>
      !isChosen(order) && !order.taker_name && order.parcels.some(({ holder }) => holder === 'driver'),
  );
  return (
    <>
      <ParcelsTable orders={inHand.filter(isChosen)} maxHeight={150} />
      {staying.length > 0 && (
        <Alert severity="warning" sx={{ mb: 0.5 }}>
          {translate('goods.staying', { numbers: firstFew(staying.map(({ number }) => number)) })}
        </Alert>
      )}
    </>
  );
}

/** For orders whose one driver has the goods and cannot go on. It stays open for any that are refused. */
export function HandOverDialog({
  orders,
  onClose,
}: {
  orders: LiveOrder[];
  onClose: () => void;
}): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const queryClient = useQueryClient();
  const [source, setSource] = useState(SOURCES[0]);
  const { left, send } = useBatch('PUT /orders/any/batch_hand_over', orders);
  const handOver = useMutation({
    mutationFn: ({ id, obstacles }: DriverOption) =>
      send({ user_id: id, fresh_goods: source === 'fresh_goods', force: obstacles.length > 0 }),
    onSuccess: () => {
      notify('assign.done', { type: 'success' });
      onClose();
    },
    // A driver who was refused is listed afresh with the reason, and can then be chosen anyway.
    onError: () => void queryClient.invalidateQueries({ queryKey: ['driver_options'] }),
    onSettled: () => void queryClient.invalidateQueries({ queryKey: ['orders'] }),
  });
  return (
    <DriverPicker orders={left} isBusy={handOver.isPending} onChoose={handOver.mutate} onClose={onClose}>
      {handOver.error && <Alert severity="error">{messageOf(handOver.error, translate)}</Alert>}
      <Load orders={left} />
      <RadioGroup value={source} onChange={(_event, value) => setSource(value)} sx={{ mb: 0.5 }}>
        {SOURCES.slice(0, left.some(({ status }) => hasEnded(status)) ? 1 : undefined).map((each) => (
          <FormControlLabel
            key={each}
            value={each}
            control={<Radio size="small" />}
            label={translate(`assign.${each}`, { driver: left[0]?.driver_name })}
          />
        ))}
      </RadioGroup>
    </DriverPicker>
  );
}
