import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, type ResourceProps } from 'react-admin';
import { fleetVehicle, type VehicleReport, vehicleReport } from '../../domain/entities/fleetVehicle.ts';
import { RecordCreate } from '../common/forms/RecordForm.tsx';
import { RecordList } from '../common/lists/RecordList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { VehicleInputs } from './Inputs.tsx';
import { VehicleChips } from './VehicleChips.tsx';
import { VehiclePage } from './VehiclePage.tsx';

const declared = (name: string): ReactElement => (
  <FieldColumn key={name} entity={vehicleReport} name={name} />
);

export const vehicles: ResourceProps = {
  name: 'vehicles',
  list: (
    <RecordList entity={vehicleReport}>
      <DataTable.Col source="plate" label="fields.plate" sx={{ whiteSpace: 'nowrap' }} />
      {declared('name')}
      <DataTable.Col<VehicleReport>
        source="valid_through"
        label="fields.status"
        render={(vehicle) => (
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5 }}>
            <VehicleChips vehicle={vehicle} />
          </Box>
        )}
      />
      {vehicleReport.columns.slice(2).map(declared)}
    </RecordList>
  ),
  create: (
    <RecordCreate entity={fleetVehicle}>
      <VehicleInputs />
    </RecordCreate>
  ),
  edit: VehiclePage,
};
