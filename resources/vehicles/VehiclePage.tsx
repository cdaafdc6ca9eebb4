import type { ReactElement } from 'react';
import { useGetOne } from 'react-admin';
import { useParams } from 'react-router';
import { fleetVehicle, type VehicleReport } from '../../domain/entities/fleetVehicle.ts';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { RecordEdit } from '../common/forms/RecordForm.tsx';
import { DocumentsTab } from '../documents/DocumentsTab.tsx';
import { ChecksTab } from './ChecksTab.tsx';
import { VehicleInputs } from './Inputs.tsx';
import { OffRoadAlert, RoadButton } from './OffRoad.tsx';
import { VehicleChips } from './VehicleChips.tsx';
import { VehicleShifts } from './VehicleShifts.tsx';

export function VehiclePage(): ReactElement {
  const id = Number(useParams().id);
  const { data: vehicle } = useGetOne<VehicleReport>('vehicles', { id }, { meta: { tables: ['vehicles'] } });
  const info = (
    <>
      {vehicle?.off_road && <OffRoadAlert vehicle={vehicle} />}
      <FieldsForm entity={fleetVehicle}>
        <VehicleInputs />
      </FieldsForm>
    </>
  );
  return (
    <RecordEdit
      entity={fleetVehicle}
      info={info}
      badge={vehicle && <VehicleChips vehicle={vehicle} />}
      actions={vehicle && <RoadButton vehicle={vehicle} />}
      tabs={[
        {
          name: 'documents',
          label: 'resources.documents.name',
          content: <DocumentsTab holder={{ vehicle_id: id }} />,
        },
        {
          name: 'checks',
          label: 'resources.vehicle_checks.name',
          content: <ChecksTab vehicleId={id} />,
          isPast: true,
        },
        { name: 'shifts', content: vehicle && <VehicleShifts vehicle={vehicle} />, isPast: true },
      ]}
    />
  );
}
