import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { TextInput, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { call } from '../../../dataProviders/http.ts';
import type { Body } from '../../../domain/api/calls.ts';
import type { City } from '../../../domain/entities/city.ts';
import { Fold } from '../../../resources/common/forms/Fold.tsx';
import { NEEDED } from '../../../resources/common/forms/needed.ts';
import { InputGrid } from '../../../resources/common/forms/RecordInputs.tsx';
import { AmountInput } from '../../../resources/common/inputs/AmountInput.tsx';
import { PointInput } from '../../../resources/common/inputs/PointInput.tsx';
import { GeoWarnings } from '../../../resources/orders/visits/GeoWarnings.tsx';
import { StreetInput } from '../../../resources/orders/visits/StreetInput.tsx';
import { usePlacement } from '../../../resources/orders/visits/usePlacement.ts';
import { visitInputOf } from '../../../resources/orders/visits/visitForm.ts';
import { StepForm } from './StepForm.tsx';

const NEEDED_TEXT = { validate: NEEDED, helperText: false, autoComplete: 'off' } as const;

/** One end of the trip: who is there, and its address. */
function End({
  name,
  title,
  city,
  children,
}: {
  name: string;
  title: string;
  city: City;
  children: ReactNode;
}): ReactElement {
  const { location } = usePlacement(name);
  return (
    <Box component="fieldset" sx={{ border: 0, p: 0, m: 0, minWidth: 0 }}>
      <Typography component="legend" variant="subtitle2" sx={{ p: 0, mb: 0.5 }}>
        {useTranslate()(title)}
      </Typography>
      <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 1fr', gap: '2px 12px', alignItems: 'start' }}>
        {children}
        <Box sx={{ gridColumn: '1 / -1' }}>
          <StreetInput name={name} />
        </Box>
        <TextInput {...NEEDED_TEXT} source={`${name}.number`} label="orders.house_number" />
        <TextInput {...NEEDED_TEXT} source={`${name}.postal_code`} label="fields.postal_code" />
      </Box>
      <GeoWarnings name={name} />
      <Fold label="phone.pin" sources={[`${name}.location`]}>
        <PointInput
          source={`${name}.location`}
          label="fields.location"
          near={city.location}
          format={(pin) => pin || location}
        />
      </Fold>
    </Box>
  );
}

export function FirstOrderForm({ city }: { city: City }): ReactElement {
  async function book({ pickup, drops: [drop], ...sender }: FieldValues): Promise<unknown> {
    const [from, to] = await Promise.all([pickup, drop].map((visit) => visitInputOf(visit, city, null)));
    // An end with no pin is sent as it is, for the server to refuse on its field.
    const order = { ...sender, pickup: from, drops: [to] } as Body<'POST /set_up/order'>['order'];
    return call('POST /set_up/order', { body: { order } });
  }
  return (
    <StepForm
      action="set_up.order.book"
      defaultValues={{ city_id: city.id, pickup: {}, drops: [{}] }}
      command={book}
    >
      <InputGrid>
        <End name="pickup" title="orders.pickup" city={city}>
          <TextInput {...NEEDED_TEXT} source="company_name" label="set_up.order.sender" />
          <AmountInput
            source="delivery_fee"
            label="set_up.order.price"
            validate={NEEDED}
            helperText={false}
            currency={city.currency}
          />
        </End>
        <End name="drops.0" title="orders.drop_off" city={city}>
          <TextInput {...NEEDED_TEXT} source="drops.0.first_name" label="set_up.order.recipient" />
          <TextInput {...NEEDED_TEXT} source="drops.0.phone" label="fields.phone" type="tel" />
        </End>
      </InputGrid>
    </StepForm>
  );
}
