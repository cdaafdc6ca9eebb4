import type { ReactElement } from 'react';
import { hasReached } from '../../../domain/orders/lifecycle.ts';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { InputGrid } from '../../common/forms/RecordInputs.tsx';
import { CityTimeInput } from '../../common/inputs/CityTimeInput.tsx';
import { PickInput } from '../../common/inputs/PickInput.tsx';
import { ScaledInput } from '../../common/inputs/ScaledInput.tsx';
import { CorrectionDialog, type OrderDialogProps } from './corrections.tsx';

/** The service, the weight and the times that are the order's own, and no visit's. */
export function DetailsDialog(props: OrderDialogProps): ReactElement {
  const { service_id, weight, job_at, ready_at, deadline_at, time_zone, status, status_before_hold } =
    props.order;
  const time = (name: string): ReactElement => (
    <CityTimeInput
      source={name}
      label={name === 'deadline_at' ? 'orders.deadline' : `resources.orders.fields.${name}`}
      zone={time_zone}
    />
  );
  return (
    <CorrectionDialog
      {...props}
      title="orders.edit_details"
      failed="orders.update_failed"
      values={{ service_id, weight, job_at, ready_at, deadline_at }}
    >
      <Explanation text="orders.details_help" />
      <InputGrid>
        {!hasReached(status_before_hold ?? status, 'pickup_done') && (
          <PickInput source="service_id" label="fields.service_id" target="services" helperText={false} />
        )}
        <ScaledInput
          source="weight"
          label="resources.orders.fields.weight"
          scale={1000}
          unit="kg"
          helperText={false}
        />
        {time('job_at')}
        {time('ready_at')}
        {time('deadline_at')}
      </InputGrid>
    </CorrectionDialog>
  );
}
