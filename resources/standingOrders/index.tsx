import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetMany, useRecordContext, useTranslate } from 'react-admin';
import { useWatch } from 'react-hook-form';
import type { StandingOrder } from '../../domain/entities/standingOrder.ts';
import { standingOrder } from '../../domain/entities/standingOrder.ts';
import { fieldNamed } from '../common/fields/fieldNamed.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { DatesTab } from './DatesTab.tsx';

const WHEN = ['weekdays', 'job_time', 'starts_on', 'ends_on', 'assign_policy', 'paused'];
const DROP_OFF = [
  'first_name',
  'last_name',
  'email',
  'phone',
  'address_line_1',
  'address_line_2',
  'postal_code',
  'location',
];
const GOODS = ['parcels', 'weight', 'cash_due', 'reference', 'note'];
const MAIN = withUnplaced(
  standingOrder,
  ['name', 'company_id'],
  [...WHEN, ...DROP_OFF, ...GOODS, 'place_id', 'service_id', 'skipped_dates'],
);

function Inputs(): ReactElement {
  const company_id = useWatch({ name: 'company_id' });
  const { data: [company] = [] } = useGetMany(
    'choices/companies',
    { ids: [company_id] },
    { enabled: Boolean(company_id) },
  );
  const translate = useTranslate();
  const saved = useRecordContext<StandingOrder>();
  const lastError = saved?.last_error;
  const inputs = { entity: standingOrder, cityId: company?.city_id };
  return (
    <>
      {lastError && (
        <Alert severity="error" sx={{ mb: 1 }}>
          {lastError}
        </Alert>
      )}
      {saved?.id && (
        <Alert severity="info" sx={{ mb: 1 }}>
          {translate('standing.changes')}
        </Alert>
      )}
      <RecordInputs {...inputs} names={MAIN}>
        <FieldInput
          resource="standing_orders"
          field={fieldNamed(standingOrder, 'place_id')}
          filter={company_id ? { company_id } : undefined}
        />
        <FieldInput resource="standing_orders" field={fieldNamed(standingOrder, 'service_id')} />
      </RecordInputs>
      <RecordInputs {...inputs} title="standing.when" names={WHEN} />
      <RecordInputs {...inputs} title="orders.drop_off" names={DROP_OFF} />
      <RecordInputs {...inputs} title="orders.parcels" names={GOODS} />
    </>
  );
}

export const standingOrders = resourceOf(standingOrder, <Inputs />, [
  { name: 'dates', content: <DatesTab /> },
]);
