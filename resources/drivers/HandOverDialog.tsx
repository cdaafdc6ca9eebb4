import { FormControlLabel, Radio, RadioGroup } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { LiveOrder } from '../../domain/board.ts';
import type { DriverOption } from '../../domain/drivers.ts';
import { useCommand } from '../common/useCommand.ts';
import { useBatch } from '../orders/useBatch.ts';
import { DriverPicker } from './DriverPicker.tsx';

const SOURCES = ['from_driver', 'fresh_goods'];

/** For orders whose one driver has the goods and cannot go on. It stays open for any that are refused. */
export function HandOverDialog({
  orders,
  onClose,
}: {
  orders: LiveOrder[];
  onClose: () => void;
}): ReactElement {
  const translate = useTranslate();
  const [source, setSource] = useState(SOURCES[0]);
  const { left, send } = useBatch('batch_hand_over', orders);
  const handOver = useCommand(
    ({ id, obstacles }: DriverOption) =>
      send({ user_id: id, fresh_goods: source === 'fresh_goods', force: obstacles.length > 0 }),
    { failed: 'assign.failed', done: 'assign.done', changes: ['orders'] },
  );
  return (
    <DriverPicker
      orders={left}
      isBusy={handOver.isPending}
      onChoose={(driver) => handOver.mutate(driver, { onSuccess: onClose })}
      onClose={onClose}
    >
      <RadioGroup value={source} onChange={(_event, value) => setSource(value)} sx={{ mb: 0.5 }}>
        {SOURCES.map((each) => (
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
