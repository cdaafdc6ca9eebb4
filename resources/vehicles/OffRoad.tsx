import { Alert, AlertTitle, Box, Chip, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { required, TextInput, useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { VehicleReport } from '../../domain/entities/fleetVehicle.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { useRunName } from '../runs/useRunName.ts';
import { MoveShiftsButton } from './VehicleShifts.tsx';

type Props = { vehicle: VehicleReport };

/** The Shifts tab lists the rest. */
const MOST_SHOWN = 8;

function Links({ title, links }: { title: string; links: { to: string; label: string }[] }): ReactNode {
  const translate = useTranslate();
  if (links.length === 0) return null;
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.75, mt: 1 }}>
      {translate(title)}
      {links.slice(0, MOST_SHOWN).map(({ to, label }) => (
        <Chip key={to} size="small" variant="outlined" clickable component={Link} to={to} label={label} />
      ))}
      {links.length > MOST_SHOWN && `+${links.length - MOST_SHOWN}`}
    </Box>
  );
}

/** Why, and the work that counts on it. */
export function OffRoadAlert({ vehicle }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const runName = useRunName();
  const zone = useCity(vehicle.city_id)?.time_zone;
  const { data: { runs = [], shifts = [] } = {} } = useQuery({
    queryKey: ['vehicles', 'work', vehicle.id],
    queryFn: () => call('GET /vehicles/{id}/work', { params: { id: vehicle.id } }),
    meta: { tables: ['vehicles', 'shifts', 'runs'] },
  });
  return (
    <Alert severity="error" sx={{ maxWidth: 880 }}>
      <AlertTitle>{translate('vehicles.off_road_title')}</AlertTitle>
      <Typography variant="inherit" sx={{ whiteSpace: 'pre-line' }}>
        {vehicle.off_road_reason}
      </Typography>
      <Links
        title="vehicles.its_routes"
        links={runs.map((run) => ({
          to: `/admin/runs/${run.id}`,
          label: `${runName(run)} · ${run.user_name}`,
        }))}
      />
      <Links
        title="vehicles.its_shifts"
        links={shifts.map(({ id, starts_at, user_name }) => ({
          to: `/admin/shifts/${id}`,
          label: `${format.moment(starts_at, zone)} · ${user_name ?? translate('shifts.open')}`,
        }))}
      />
      {shifts.length > 0 && (
        <Box sx={{ mt: 1.5 }}>
          <MoveShiftsButton vehicle={vehicle} />
        </Box>
      )}
    </Alert>
  );
}

/** The version is sent, so that a fault reported while the dialog was open is not cleared unseen. */
function RoadDialog({ vehicle, onClose }: Props & { onClose: () => void }): ReactElement {
  const translate = useTranslate();
  const [{ id, version, off_road: wasOff, off_road_reason: why }] = useState(vehicle);
  const action = wasOff ? 'vehicles.put_back' : 'vehicles.take_off';
  return (
    <CommandDialog
      title={action}
      action={action}
      failed="common.update_failed"
      done="common.saved"
      changes={['vehicles']}
      command={({ off_road_reason }) =>
        call('PUT /vehicles/{id}', {
          params: { id },
          body: { vehicle: { version, off_road: !wasOff, off_road_reason } },
        })
      }
      onClose={onClose}
    >
      <Typography variant="body2" sx={{ mb: 1, whiteSpace: 'pre-line' }}>
        {translate(wasOff ? 'vehicles.put_back_help' : 'vehicles.take_off_help', { why })}
      </Typography>
      {!wasOff && (
        <TextInput
          source="off_road_reason"
          label="fields.off_road_reason"
          multiline
          minRows={2}
          autoFocus
          validate={required()}
        />
      )}
    </CommandDialog>
  );
}

export function RoadButton({ vehicle }: Props): ReactElement {
  return (
    <DialogButton
      label={vehicle.off_road ? 'vehicles.put_back' : 'vehicles.take_off'}
      variant={vehicle.off_road ? 'contained' : 'outlined'}
      dialog={(onClose) => <RoadDialog vehicle={vehicle} onClose={onClose} />}
    />
  );
}
