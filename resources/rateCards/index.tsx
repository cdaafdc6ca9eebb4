import { Box } from '@mui/material';
import { rateCard } from '../../domain/entities/rateCard.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { TryIt } from './TryIt.tsx';

const AT_BOOKING = [
  'delivery_fee',
  'cost_per_mile',
  'extra_drop_fee',
  'minimum_price',
  'distance_basis',
  'distance_bands',
  'zones',
  'weight_bands',
  'surcharges',
];
const AFTER_BOOKING = [
  'waiting_per_minute',
  'free_waiting_minutes',
  'late_cancel_fee',
  'late_cancel_minutes',
  'second_attempt_fee',
  'failed_attempt_percent',
];
const MAIN = withUnplaced(
  rateCard,
  ['name', 'city_id', 'company_id', 'service_id'],
  [...AT_BOOKING, ...AFTER_BOOKING],
);

const inputs = (
  <Box
    data-wide
    sx={{ display: 'grid', gridTemplateColumns: { md: 'minmax(0, 1fr) 340px' }, gap: 3, alignItems: 'start' }}
  >
    <div>
      <RecordInputs entity={rateCard} names={MAIN} />
      <RecordInputs entity={rateCard} title="pricing.at_booking" names={AT_BOOKING} />
      <RecordInputs entity={rateCard} title="pricing.after_booking" names={AFTER_BOOKING} />
    </div>
    <TryIt />
  </Box>
);

export const rateCards = resourceOf(rateCard, inputs);
