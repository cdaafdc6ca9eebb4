import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { maxValue, minValue, NumberInput, required, SelectInput, TextInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { type CityChoice, useCity } from '../../../dataProviders/cities.ts';
import { joinAddress } from '../../../domain/orders/addresses.ts';
import { ASSIGN_POLICIES, MOST_PARCELS } from '../../../domain/orders/input.ts';
import { Fold, FoldOnPhone } from '../../common/forms/Fold.tsx';
import { NEEDED } from '../../common/forms/needed.ts';
import { AmountInput } from '../../common/inputs/AmountInput.tsx';
import { CityTimeInput } from '../../common/inputs/CityTimeInput.tsx';
import { MinutesInput } from '../../common/inputs/MinutesInput.tsx';
import { PickInput } from '../../common/inputs/PickInput.tsx';
import { ScaledInput } from '../../common/inputs/ScaledInput.tsx';
import { useIsPhone } from '../../common/layout/useIsPhone.ts';
import { contactName, joined } from '../wordsOf.ts';
import { BasketInput } from './BasketInput.tsx';
import { type BookingForm, hasWindowStart, sharedVolume } from './bookingForm.ts';
import { SlotInput } from './SlotInput.tsx';

const PARCEL_COUNT = [required(), minValue(1), maxValue(MOST_PARCELS)];
/** What a phone keeps behind a fold. */
const FOLDED = ['window_start_at', 'window_end_at', 'weight', 'reference', 'exception_ids'];
const QUIET = { helperText: false } as const;
const columns = (count: number): object => ({
  display: 'grid',
  gridTemplateColumns: { sm: `repeat(${count}, 1fr)` },
  columnGap: 1.5,
  alignItems: 'start',
});

function DropDetails({ index, city }: { index: number; city: CityChoice | undefined }): ReactElement {
  const name = `drops.${index}` as const;
  const drop = useFormContext<BookingForm>().getValues(name);
  const street = joinAddress({ number: drop.number ?? '', street: drop.street ?? '' }, city?.country);
  const earlier = drop.earlier?.parcels ?? [];
  const hasOwnVolumes = earlier.some(({ volume }) => volume !== sharedVolume(earlier));
  const currency = city?.currency ?? 'GBP';
  const isPhone = useIsPhone();
  const parcels = (
    <NumberInput
      {...QUIET}
      source={`${name}.parcels`}
      label="orders.parcels"
      min={1}
      validate={PARCEL_COUNT}
      autoFocus={index === 0 && !isPhone}
    />
  );
  const weight = (
    <ScaledInput
      {...QUIET}
      source={`${name}.weight`}
      label="resources.orders.fields.weight"
      scale={1000}
      unit="kg"
    />
  );
  const cash = (
    <AmountInput
      {...QUIET}
      source={`${name}.cash_due`}
      label="resources.orders.fields.cash_due"
      currency={currency}
    />
  );
  const reference = (
    <TextInput {...QUIET} source={`${name}.reference`} label="resources.orders.fields.reference" />
  );
  const note = <TextInput {...QUIET} source={`${name}.note`} label="resources.orders.fields.note" />;
  const needs = (
    <PickInput {...QUIET} source={`${name}.exception_ids`} label="orders.needs" target="exceptions" many />
  );
  const opens = (
    <CityTimeInput
      {...QUIET}
      source={`${name}.window_start_at`}
      label="resources.orders.fields.window_start_at"
      zone={city?.time_zone}
    />
  );
  const closes = (
    <CityTimeInput
      {...QUIET}
      source={`${name}.window_end_at`}
      label="resources.orders.fields.window_end_at"
      zone={city?.time_zone}
    />
  );

  return (
    <Box component="fieldset" sx={{ border: 0, p: 0, m: 0, mt: 2 }}>
      <Typography component="legend" variant="subtitle2" sx={{ p: 0, mb: 0.5 }}>
        {joined([contactName(drop), street])}
      </Typography>
      {city && <SlotInput index={index} zone={city.time_zone} />}
      {isPhone ? (
        <>
          <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 2fr', columnGap: 1.5 }}>
            {parcels}
            {cash}
          </Box>
          {note}
          <Fold label="phone.more_of_drop" sources={FOLDED.map((field) => `${name}.${field}`)}>
            {opens}
            {closes}
            {weight}
            {reference}
            {needs}
          </Fold>
        </>
      ) : (
        <>
          <Box sx={columns(4)}>
            {parcels}
            {weight}
            {cash}
            {reference}
          </Box>
          <Box sx={columns(2)}>
            {opens}
            {closes}
            {note}
            {needs}
          </Box>
        </>
      )}
      <Fold label="orders.create.more_of_drop" sources={[`${name}.volume`, `${name}.service_seconds`]}>
        <Box sx={columns(2)}>
          <ScaledInput
            source={`${name}.volume`}
            label="resources.standing_orders.fields.volume"
            helperText={hasOwnVolumes && 'orders.again.own_volumes'}
            scale={1000}
            unit="l"
          />
          <MinutesInput
            source={`${name}.service_seconds`}
            label="fields.service_seconds"
            helperText="resources.standing_orders.help.service_seconds"
          />
        </Box>
      </Fold>
      <BasketInput drop={index} currency={currency} />
    </Box>
  );
}

const PICKUP_TIMES = {
  ready_at: 'resources.orders.fields.ready_at',
  'pickup.window_start_at': 'orders.create.pickup_from',
  'pickup.window_end_at': 'orders.create.pickup_until',
};

function PickupDetails({ zone }: { zone: string | undefined }): ReactElement {
  const sources = [...Object.keys(PICKUP_TIMES), 'pickup.service_seconds', 'pickup.note'];
  return (
    <Fold label="orders.create.more_of_pickup" sources={sources}>
      <Box sx={columns(3)}>
        {Object.entries(PICKUP_TIMES).map(([source, label]) => (
          <CityTimeInput {...QUIET} key={source} {...{ source, label, zone }} />
        ))}
        <MinutesInput {...QUIET} source="pickup.service_seconds" label="fields.pickup_service_seconds" />
        <TextInput
          {...QUIET}
          source="pickup.note"
          label="import.field.pickup_note"
          sx={{ gridColumn: { sm: 'span 2' } }}
        />
      </Box>
    </Fold>
  );
}

/** Until it is typed in, it shows the present, which a window or a ready time then replaces. */
function JobTimeInput({ zone }: { zone: string | undefined }): ReactElement {
  const follows = useWatch({
    compute: (form: BookingForm) =>
      Boolean(form.job_at?.endsWith('Z') && (form.ready_at || hasWindowStart(form))),
  });
  return (
    <CityTimeInput
      source="job_at"
      label="resources.orders.fields.job_at"
      zone={zone}
      validate={NEEDED}
      {...(follows && { helperText: 'orders.create.job_follows' })}
    />
  );
}

export function DetailsStep(): ReactElement {
  const { city_id, drops } = useFormContext<BookingForm>().getValues();
  const city = useCity(city_id);
  const policies = ASSIGN_POLICIES.map((id) => ({ id, name: `orders.policies.${id}` }));
  return (
    <>
      <FoldOnPhone
        label="phone.more_of_booking"
        sources={['service_id']}
        preset={['job_at', 'assign_policy']}
      >
        <Box sx={columns(3)}>
          <PickInput
            source="service_id"
            label="fields.service_id"
            target="services"
            helperText="orders.create.service_help"
          />
          <JobTimeInput zone={city?.time_zone} />
          <SelectInput source="assign_policy" label="orders.dispatch" choices={policies} validate={NEEDED} />
        </Box>
      </FoldOnPhone>
      <PickupDetails zone={city?.time_zone} />
      {[...drops.keys()].map((index) => (
        <DropDetails key={index} index={index} city={city} />
      ))}
    </>
  );
}
