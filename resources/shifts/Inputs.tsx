import type { ReactElement } from 'react';
import { NumberInput, useRecordContext, useTranslate } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { shift } from '../../domain/entities/shift.ts';
import { fieldNamed } from '../common/fields/fieldNamed.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { InputGrid } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { PickInput } from '../common/inputs/PickInput.tsx';

const FIELDS = withUnplaced(
  shift,
  ['way_point_id', 'starts_at', 'ends_at', 'vehicle_id', 'transport_type', 'break_minutes'],
  ['user_id'],
);
const DRIVERS = { user_type: 'driver', status: 'active' };

export function ShiftInputs(): ReactElement {
  const translate = useTranslate();
  const isNew = !useRecordContext();
  const hasVehicle = Boolean(useWatch({ name: 'vehicle_id' }));
  return (
    <InputGrid>
      <PickInput
        source="user_id"
        label="fields.user_id"
        target="users"
        filter={DRIVERS}
        helperText={translate('shifts.open_help')}
      />
      {FIELDS.filter((name) => !(hasVehicle && name === 'transport_type')).map((name) => (
        <FieldInput key={name} resource="shifts" field={fieldNamed(shift, name)} />
      ))}
      {isNew && <NumberInput source="repeat_weeks" label="shifts.repeat_weeks" min={0} max={104} />}
    </InputGrid>
  );
}
