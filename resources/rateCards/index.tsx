import { Box } from '@mui/material';
import { rateCard } from '../../domain/entities/rateCard.ts';
import { RecordInputs } from '../common/RecordInputs.tsx';
import { resourceOf } from '../common/resourceOf.tsx';
import { TryIt } from './TryIt.tsx';

const inputs = (
  <Box
    data-wide
    sx={{ display: 'grid', gridTemplateColumns: { md: 'minmax(0, 1fr) 340px' }, gap: 3, alignItems: 'start' }}
  >
    <div>
      <RecordInputs entity={rateCard} names={['name', 'city_id', 'company_id', 'service_id']} />
      <RecordInputs
        entity={rateCard}
        title="pricing.at_booking"
        names={[
          'delivery_fee',
          'cost_per_mile',
          'extra_drop_fee',
          'minimum_price',
          'distance_bands',
          'zones',
          'weight_bands',
          'surcharges',
        ]}
      />
      <RecordInputs
        entity={rateCard}
        title="pricing.after_booking"
        names={[
          'waiting_per_minute',
          'free_waiting_minutes',
          'late_cancel_fee',
          'late_cancel_minutes',
          'second_attempt_fee',
        ]}
      />
    </div>
    <TryIt />
  </Box>
);

export const rateCards = resourceOf(rateCard, inputs);
