import { Alert, Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { TextInput, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { Shop, ShopOrder, ShopOrderMending } from '../../domain/booking/shops.ts';
import { localDay, wallClock } from '../../domain/time/localTime.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DateInput } from '../common/dates/DateInput.tsx';
import { todayIn } from '../common/dates/todayIn.ts';
import { AmountInput } from '../common/inputs/AmountInput.tsx';
import { SHOP_OUTCOME } from './useShops.ts';
import { Why } from './Why.tsx';

interface Props {
  shop: Shop;
  order: ShopOrder;
  onClose: () => void;
}

const TEXTS = [
  'first_name',
  'last_name',
  'email',
  'phone',
  'address_line_1',
  'address_line_2',
  'postal_code',
];

/** The form has a day and two times of that day, where an order has either a day or a window. */
function mendingOf(
  { day, window_start_at: start, window_end_at: end, ...rest }: FieldValues,
  zone: string,
): ShopOrderMending {
  const at = (time: string | null): string | null => (time ? `${day || todayIn(zone)}T${time}` : null);
  return {
    ...rest,
    day: start || end ? null : day || null,
    window_start_at: at(start),
    window_end_at: at(end),
  };
}

/** The order as it was read from the shop, to be put right and booked. */
export function MendDialog({ shop, order, onClose }: Props): ReactElement {
  const translate = useTranslate();
  const city = useCity(shop.city_id);
  const currency = city?.currency ?? 'EUR';
  const [{ fields }] = useState(order);
  const book = (values: FieldValues): Promise<unknown> =>
    call('POST /shop_orders/{id}/book', {
      params: { id: order.id },
      body: { order: mendingOf(values, zone) },
    });
  const zone = city?.time_zone ?? 'UTC';
  const clock = (instant?: string | null): string | null =>
    instant ? wallClock(instant, zone).slice(11, 16) : null;
  const start = fields?.window_start_at ?? fields?.window_end_at;
  const defaultValues = {
    ...fields,
    day: fields?.day ?? (start && localDay(start, zone)),
    window_start_at: clock(fields?.window_start_at),
    window_end_at: clock(fields?.window_end_at),
  };
  return (
    <CommandDialog
      {...SHOP_OUTCOME}
      wide
      title={translate('shops.book_title', { number: order.number })}
      action="shops.book"
      done="shops.booked"
      defaultValues={defaultValues}
      command={book}
      onClose={onClose}
    >
      <Alert severity="warning" sx={{ mb: 1 }}>
        <Why order={order} />
      </Alert>
      <Box sx={{ display: 'grid', columnGap: 1.5, gridTemplateColumns: { sm: '1fr 1fr' } }}>
        {TEXTS.map((name) => (
          <TextInput key={name} source={name} label={`shops.fields.${name}`} />
        ))}
        <AmountInput source="cash_due" label="shops.fields.cash_due" currency={currency} />
      </Box>
      <Box sx={{ display: 'grid', columnGap: 1.5, gridTemplateColumns: { sm: '2fr 1fr 1fr' } }}>
        <DateInput source="day" label="shops.fields.day" helperText="shops.day_help" />
        <DateInput source="window_start_at" label="shops.fields.window_start_at" kind="time" />
        <DateInput source="window_end_at" label="shops.fields.window_end_at" kind="time" />
      </Box>
      <TextInput source="note" label="shops.fields.note" multiline />
    </CommandDialog>
  );
}
