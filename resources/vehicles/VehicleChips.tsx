import OffRoad from '@mui/icons-material/BlockOutlined';
import { Chip } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { VehicleReport } from '../../domain/entities/fleetVehicle.ts';
import { DocumentChip } from '../documents/DocumentState.tsx';

/** What stands, or soon will, between a vehicle and its work. */
export function VehicleChips({ vehicle }: { vehicle: VehicleReport }): ReactElement {
  const translate = useTranslate();
  return (
    <>
      {vehicle.off_road && (
        <Chip
          size="small"
          color="error"
          icon={<OffRoad />}
          label={translate('fields.off_road')}
          title={vehicle.off_road_reason ?? undefined}
        />
      )}
      <DocumentChip state={vehicle.documents_state} lastDay={vehicle.valid_through} />
    </>
  );
}
