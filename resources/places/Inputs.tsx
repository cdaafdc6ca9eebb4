import type { ReactElement } from 'react';
import { useGetMany, useRecordContext } from 'react-admin';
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
  ['name', 'company_id', 'address_line_1', 'address_line_2', 'postal_code', 'external_id', 'location'],
  [...CONTACT, ...DISPATCH, ...OF_A_WAREHOUSE],
);

export function PlaceInputs(): ReactElement {
  const isNew = !useRecordContext()?.id;
  const companyId = useWatch({ name: 'company_id' });
  const cityId = useGetMany('choices/companies', { ids: [companyId] }, { enabled: Boolean(companyId) })
    .data?.[0]?.city_id;
  return (
    <>
      <RecordInputs entity={place} names={MAIN} cityId={cityId} />
      <RecordInputs entity={place} title="fields.contact" names={CONTACT} />
      <RecordInputs
        entity={place}
        title="settings.groups.dispatch"
        names={isNew ? [...DISPATCH, 'warehouse'] : DISPATCH}
      />
    </>
  );
}
