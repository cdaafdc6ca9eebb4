import { MenuItem, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { call } from '../../../dataProviders/http.ts';
import { localDay, wallClock } from '../../../domain/time/localTime.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { usePlacement } from '../visits/usePlacement.ts';
import type { BookingForm } from './bookingForm.ts';

/** Fills a drop's window with a slot that has room. A firm with no slots sees nothing. */
export function SlotInput({ index, zone }: { index: number; zone: string }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const { getValues, setValue } = useFormContext<BookingForm>();
  const name = `drops.${index}` as const;
  const { from, company_id, place_id } = getValues();
  const [service_id, start, end] = useWatch<BookingForm>({
    name: ['service_id', `${name}.window_start_at`, `${name}.window_end_at`],
  }) as [number | null, string | null, string | null];
  const { location } = usePlacement(name);
  const query = {
    ...(company_id && { company_id }),
    ...(from === 'site' && place_id && { place_id }),
    ...(service_id && { service_id }),
    ...location,
  };
  const { data = [] } = useQuery({
    queryKey: ['orders', 'open_days', query],
    queryFn: () => call('GET /orders/open_days', { query }),
  });
  const slots = data.flatMap((day) => day.slots ?? []);
  if (slots.length === 0) return null;

  const local = (time: string | null): string => (time?.endsWith('Z') ? wallClock(time, zone) : (time ?? ''));
  const chosen = slots.findIndex(
    (slot) => local(slot.start_at) === local(start) && local(slot.end_at) === local(end),
  );
  function choose(position: number): void {
    const how = { shouldDirty: true, shouldValidate: true };
    setValue(`${name}.window_start_at`, slots[position]?.start_at ?? null, how);
    setValue(`${name}.window_end_at`, slots[position]?.end_at ?? null, how);
  }
  return (
    <TextField
      select
      fullWidth
      label={translate('orders.create.slot')}
      value={chosen}
      onChange={({ target }) => choose(Number(target.value))}
    >
      <MenuItem value={-1}>
        {translate(start ? 'orders.create.slot_by_window' : 'orders.create.first_slot')}
      </MenuItem>
      {slots.map(({ start_at, end_at, left }, position) => (
        <MenuItem key={`${start_at} ${end_at}`} value={position}>
          {format.day(localDay(start_at, zone))}, {format.time(start_at, zone)}–{format.time(end_at, zone)} ·{' '}
          {translate('orders.create.places_left', { smart_count: left })}
        </MenuItem>
      ))}
    </TextField>
  );
}
