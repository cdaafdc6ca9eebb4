import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { call } from '../../dataProviders/http.ts';
import type { FleetVehicle } from '../../domain/entities/fleetVehicle.ts';
import { rosteredShift } from '../../domain/entities/shift.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { DateInput } from '../common/dates/DateInput.tsx';
import { InputGrid } from '../common/forms/RecordInputs.tsx';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { AddButton } from '../common/lists/AddButton.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { COMPACT_CELLS, shiftColumns } from '../shifts/columns.tsx';

type Props = { vehicle: FleetVehicle };

export function MoveShiftsButton({ vehicle: { id } }: Props): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  async function move({ vehicle_id, to }: FieldValues): Promise<void> {
    const { results } = await call('POST /vehicles/{id}/move_shifts', {
      params: { id },
      body: { vehicle_id, to },
    });
    const left = results.filter(({ ok }) => !ok);
    const messageArgs = { moved: results.length - left.length, left: left.length, cause: left[0]?.message };
    if (left.length > 0) notify('vehicles.some_moved', { type: 'warning', messageArgs });
    else notify('vehicles.moved', { type: 'success', messageArgs });
  }
  const dialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      title="vehicles.move_shifts"
      action="vehicles.move_shifts"
      failed="common.update_failed"
      changes={['shifts', 'vehicles', 'rota']}
      command={move}
      onClose={onClose}
    >
      <Typography variant="body2" sx={{ mb: 1 }}>
        {translate('vehicles.move_help')}
      </Typography>
      <InputGrid>
        <PickInput
          source="vehicle_id"
          label="fields.vehicle_id"
          target="vehicles"
          filter={{ off_road: false, id_neq: id }}
          helperText={translate('resources.shifts.help.vehicle_id')}
        />
        <DateInput
          source="to"
          label="vehicles.move_until"
          helperText={translate('vehicles.move_until_help')}
        />
      </InputGrid>
    </CommandDialog>
  );
  return <DialogButton label="vehicles.move_shifts" variant="outlined" dialog={dialog} />;
}

export function VehicleShifts({ vehicle }: Props): ReactElement {
  const { id, city_id, archived_at } = vehicle;
  const actions = !archived_at && (
    <>
      <MoveShiftsButton vehicle={vehicle} />
      <AddButton resource="shifts" defaults={{ vehicle_id: id, city_id }} />
    </>
  );
  return (
    <EmbeddedList
      entity={rosteredShift}
      filter={{ driven_vehicle_id: id }}
      actions={actions}
      sx={COMPACT_CELLS}
      sort={{ field: 'starts_at', order: 'DESC' }}
    >
      {shiftColumns()}
    </EmbeddedList>
  );
}
