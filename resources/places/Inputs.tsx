import type { ReactElement } from 'react';
import { useGetMany, useRecordContext } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { place } from '../../domain/entities/place.ts';
import { RecordInputs } from '../common/RecordInputs.tsx';

export function PlaceInputs(): ReactElement {
  const isNew = !useRecordContext()?.id;
  const companyId = useWatch({ name: 'company_id' });
  const cityId = useGetMany('choices/companies', { ids: [companyId] }, { enabled: Boolean(companyId) })
    .data?.[0]?.city_id;
  return (
    <>
      <RecordInputs
        entity={place}
        names={[
          'name',
          'company_id',
          'address_line_1',
          'address_line_2',
          'postal_code',
          'external_id',
          'location',
        ]}
        cityId={cityId}
      />
      <RecordInputs entity={place} title="fields.contact" names={['contact', 'email', 'phone', 'mobile']} />
      <RecordInputs
        entity={place}
        title="settings.groups.dispatch"
        names={['way_point_id', 'dispatcher_policy', ...(isNew ? ['warehouse'] : [])]}
      />
    </>
  );
}
