import { Box, Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { RecordContextProvider, useGetOne, useTranslate } from 'react-admin';
import { FormProvider, useForm, useWatch } from 'react-hook-form';
import { useCity } from '../../dataProviders/cities.ts';
import type { Company } from '../../domain/entities/company.ts';
import { fieldsOf } from '../../domain/entities/entity.ts';
import * as field from '../../domain/entities/fields.ts';
import type { RateCard } from '../../domain/entities/rateCard.ts';
import { rateCard } from '../../domain/entities/rateCard.ts';
import type { Service } from '../../domain/entities/service.ts';
import { type DistanceUnit, metresPer } from '../../domain/geo/points.ts';
import type { PriceLine, Rates } from '../../domain/money/pricing.ts';
import {
  mergeLines,
  priceBooking,
  ratesOf,
  sumOf,
  termsOf,
  waitingCharge,
} from '../../domain/money/pricing.ts';
import { MOST_DROPS } from '../../domain/orders/booking.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useUi } from '../../src/ui/UiContext.ts';
import { todayIn } from '../common/dates/todayIn.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { useLineName } from '../orders/useLineName.ts';

const SAMPLE_FIELDS = fieldsOf({
  distance: field.optional(field.journey()),
  weight: field.optional(field.weight()),
  drops: field.optional(field.integer(1, MOST_DROPS)),
  postal_code: field.optional(field.line()),
  day: field.optional(field.day()),
  job_time: field.optional(field.timeOfDay()),
  service_area_id: field.optional(field.ref('service_areas')),
  waited_minutes: field.optional(field.integer(0, 1440)),
});

type Sample = Record<'distance' | 'weight' | 'drops' | 'service_area_id' | 'waited_minutes', number | null> &
  Record<'postal_code' | 'day' | 'job_time', string | null>;

const NO_COMPANY = { delivery_fee: 0, cost_per_mile: 0 };

/** The card as typed so far. A row or a number that is not finished counts for nothing. */
function finishedParts(card: RateCard): Partial<RateCard> {
  const parts = Object.entries(rateCard.writable).map(([name, shape]) => {
    const typed = card[name as keyof RateCard];
    const isFinished = (row: unknown): boolean => shape.safeParse([row]).success;
    return [name, shape.safeParse(Array.isArray(typed) ? typed.filter(isFinished) : typed).data];
  });
  return Object.fromEntries(parts.filter(([, value]) => value !== undefined));
}

function sampleLines(rates: Rates, sample: Sample, unit: DistanceUnit): PriceLine[] {
  const trip = {
    // The typed distance is the one that the card charges for.
    metres: sample.distance || 0,
    straightMetres: sample.distance || 0,
    grams: sample.weight,
    postal_code: sample.postal_code,
    service_area_id: sample.service_area_id,
    localTime: `${sample.day}T${sample.job_time}`,
  };
  const trips = Array.from({ length: Math.min(Math.max(1, sample.drops ?? 1), MOST_DROPS) }, () => trip);
  const timed = sample.day && sample.job_time ? rates : { ...rates, surcharges: [] };
  const waiting: PriceLine = {
    reason: 'waiting',
    amount: waitingCharge(rates, (sample.waited_minutes ?? 0) * 60),
  };
  return mergeLines([...priceBooking(trips.map((each) => termsOf(timed, each, unit))).flat(), waiting]);
}

/** Prices a made-up booking by the card in the surrounding form, saved or not. */
export function TryIt(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const nameOf = useLineName();
  const card = useWatch() as RateCard;
  const city = useCity(card.city_id);
  const { data: company } = useGetOne<Company>(
    'companies',
    { id: card.company_id ?? 0 },
    { enabled: Boolean(card.company_id) },
  );
  const { data: service } = useGetOne<Service>(
    'services',
    { id: card.service_id ?? 0 },
    { enabled: Boolean(card.service_id) },
  );
  const form = useForm<Sample>({
    defaultValues: {
      distance: Math.round(3 * metresPer(useUi().config.distance_unit)),
      drops: 1,
      day: todayIn(city?.time_zone ?? 'UTC'),
      job_time: '12:00',
    },
  });
  const sample = useWatch({ control: form.control }) as Sample;
  const rates = ratesOf(company ?? NO_COMPANY, service, finishedParts(card));
  const lines = sampleLines(rates, sample, useUi().config.rate_unit);
  const money = (amount: number): string => (city ? format.money(amount, city.currency) : '');

  return (
    <Card
      component="section"
      // Enter would save the card around it.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      aria-label={translate('pricing.try_it')}
      sx={{ position: 'sticky', top: 64, mb: 2, bgcolor: 'background.default' }}
    >
      <Box sx={{ p: 2, pb: 0 }}>
        <Typography variant="h6" component="h2">
          {translate('pricing.try_it')}
        </Typography>
        <Typography variant="caption" color="textSecondary">
          {translate('pricing.try_it_help')}
        </Typography>
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: '1fr 1fr',
            columnGap: 1,
            mt: 1,
            '& .MuiFormHelperText-root': { display: 'none' },
          }}
        >
          <RecordContextProvider value={undefined}>
            <FormProvider {...form}>
              {SAMPLE_FIELDS.map((each) => (
                <FieldInput
                  key={each.name}
                  resource="price_samples"
                  field={each}
                  filter={{ city_id: city?.id }}
                />
              ))}
            </FormProvider>
          </RecordContextProvider>
        </Box>
      </Box>
      <PlainTable
        headings={['orders.reason', 'orders.money.amount']}
        rows={lines.map((line) => [nameOf(line), money(line.amount)])}
        numericFrom={1}
      />
      <Typography variant="h6" component="p" role="status" sx={{ p: 2, textAlign: 'right' }}>
        {translate('orders.total')} {money(sumOf(lines))}
      </Typography>
    </Card>
  );
}
