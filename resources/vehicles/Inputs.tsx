import type { ReactElement } from 'react';
import { useCities } from '../../dataProviders/cities.ts';
import { fleetVehicle } from '../../domain/entities/fleetVehicle.ts';
import { fieldNamed } from '../common/fields/fieldNamed.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';

const LOAD = ['capacity', 'volume_capacity', 'parcel_capacity'];
const COSTS = ['fixed_cost', 'cost_per_km', 'cost_per_hour'];
const MAIN = withUnplaced(
  fleetVehicle,
  ['plate', 'name', 'transport_type'],
  [...LOAD, ...COSTS, 'user_id', 'city_id', 'off_road', 'off_road_reason'],
);
const DRIVERS = { user_type: 'driver', status: 'active' };

export function VehicleInputs(): ReactElement {
  const hasCities = (useCities()?.length ?? 0) > 1;
  return (
    <>
      <RecordInputs entity={fleetVehicle} names={hasCities ? [...MAIN, 'city_id'] : MAIN}>
        <FieldInput resource="vehicles" field={fieldNamed(fleetVehicle, 'user_id')} filter={DRIVERS} />
      </RecordInputs>
      <RecordInputs entity={fleetVehicle} names={LOAD} title="vehicles.load" />
      <RecordInputs entity={fleetVehicle} names={COSTS} title="vehicles.costs" />
    </>
  );
}
