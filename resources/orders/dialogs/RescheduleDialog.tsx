import type { ReactElement } from 'react';
import { TextInput } from 'react-admin';
import { addDays, localDay } from '../../../domain/time/localTime.ts';
import { NEEDED } from '../visits/VisitInputs.tsx';
import { BatchDialog, type BatchProps } from './BatchDialog.tsx';
import { Explanation } from './Explanation.tsx';

export function RescheduleDialog(props: BatchProps): ReactElement {
  const today = localDay(new Date().toISOString(), props.orders[0]?.time_zone ?? 'UTC');
  return (
    <BatchDialog
      {...props}
      command="PUT /orders/any/batch_reschedule"
      title="orders.reschedule.title"
      action="orders.reschedule.action"
      done="orders.reschedule.done"
      failed="orders.reschedule.failed"
      defaultValues={{ day: addDays(today, 1) }}
    >
      <Explanation text="orders.reschedule.help" />
      <TextInput
        source="day"
        type="date"
        label="people.day"
        validate={NEEDED}
        slotProps={{ inputLabel: { shrink: true }, htmlInput: { min: today } }}
        sx={{ maxWidth: 220 }}
      />
    </BatchDialog>
  );
}
