import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetMany, useRecordContext, useTranslate } from 'react-admin';
import { useWatch } from 'react-hook-form';
import type { StandingOrder } from '../../domain/entities/standingOrder.ts';
import { standingOrder } from '../../domain/entities/standingOrder.ts';
import { fieldNamed } from '../common/fields/fieldNamed.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { Fold } from '../common/forms/Fold.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { openTo } from '../places/openTo.ts';

const OF_REPEAT: Record<StandingOrder['repeats'], string[]> = {
  weekly: ['every_weeks', 'weekdays'],
  monthly_by_day: ['day_of_month'],
  monthly_by_weekday: ['week_of_month', 'weekdays'],
};
const TIMES = ['window_start_time', 'window_end_time', 'starts_on', 'ends_on'];
const BREAKS = ['on_holidays', 'paused', 'pauses'];
const RARE = ['volume', 'service_seconds'];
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
  [
    ...[Object.values(OF_REPEAT).flat(), TIMES, BREAKS, DROP_OFF, GOODS, RARE].flat(),
    ...['repeats', 'job_time', 'assign_policy', 'place_id', 'service_id', 'skipped_dates'],
  ],
);

const input = (name: string, required = true): ReactElement => (
  <FieldInput
    key={name}
    resource="standing_orders"
    field={{ ...fieldNamed(standingOrder, name), required }}
  />
);

function WhenInputs(): ReactElement {
  const repeats = useWatch<StandingOrder, 'repeats'>({ name: 'repeats' }) ?? 'weekly';
  return (
    <>
      <RecordInputs entity={standingOrder} title="standing.when" names={['repeats']}>
        {[...OF_REPEAT[repeats], 'job_time'].map((name) => input(name))}
      </RecordInputs>
      <RecordInputs entity={standingOrder} names={TIMES} />
      <RecordInputs entity={standingOrder} title="standing.days_off" names={BREAKS} />
    </>
  );
}

export function StandingOrderInputs(): ReactElement {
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
          filter={company_id ? openTo(company_id) : undefined}
        />
        {['service_id', 'assign_policy'].map((name) => input(name, false))}
      </RecordInputs>
      <WhenInputs />
      <RecordInputs {...inputs} title="orders.drop_off" names={DROP_OFF} />
      <RecordInputs {...inputs} title="orders.parcels" names={GOODS} />
      <Fold label="orders.create.more_of_drop" sources={RARE}>
        <RecordInputs {...inputs} names={RARE} />
      </Fold>
    </>
  );
}
