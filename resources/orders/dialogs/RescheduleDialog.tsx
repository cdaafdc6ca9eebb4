import type { ReactElement } from 'react';
import { addDays } from '../../../domain/time/localTime.ts';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { DateInput } from '../../common/dates/DateInput.tsx';
import { todayIn } from '../../common/dates/todayIn.ts';
import { NEEDED } from '../../common/forms/needed.ts';
import { BatchDialog, type BatchProps } from './BatchDialog.tsx';

export function RescheduleDialog(props: BatchProps): ReactElement {
  const today = todayIn(props.orders[0]?.time_zone ?? 'UTC');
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
      <DateInput source="day" label="people.day" validate={NEEDED} min={today} sx={{ maxWidth: 220 }} />
    </BatchDialog>
  );
}
