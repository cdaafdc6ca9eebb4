import type { ReactElement } from 'react';
import { useGetMany } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { place } from '../../domain/entities/place.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';

const CONTACT = ['contact', 'email', 'phone', 'mobile'];
const DISPATCH = ['way_point_id', 'dispatcher_policy', 'pickup_service_seconds', 'delivery_service_seconds'];
const OF_A_WAREHOUSE = [
  'warehouse',
  'shared',
  'cutoff_time',
  'plan_for_rota',
  'num_of_runs',
  'max_tour_size',
  'vehicle_capacity',
  'vehicle_max_distance',
];
const MAIN = withUnplaced(
  place,
  ['address_line_1', 'address_line_2', 'postal_code', 'external_id', 'location'],
  ['name', 'company_id', 'city_id', ...CONTACT, ...DISPATCH, ...OF_A_WAREHOUSE],
);

/** A company's place is in that company's city. The firm's own warehouse is asked for its city instead. */
export function PlaceInputs(): ReactElement {
  const [isWarehouse, isShared, companyId] = useWatch({ name: ['warehouse', 'shared', 'company_id'] });
  const cityId = useGetMany('choices/companies', { ids: [companyId] }, { enabled: Boolean(companyId) })
    .data?.[0]?.city_id;
  const owner = isShared ? 'city_id' : 'company_id';
  return (
    <>
      {isWarehouse && <RecordInputs entity={place} names={['shared']} />}
      <RecordInputs entity={place} names={['name', owner, ...MAIN]} needs={[owner]} cityId={cityId} />
      <RecordInputs entity={place} title="fields.contact" names={CONTACT} />
      <RecordInputs entity={place} title="settings.groups.dispatch" names={DISPATCH} />
    </>
  );
}
