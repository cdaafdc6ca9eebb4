import { Box, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { DataTable, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { DeliverySlot } from '../../domain/entities/deliverySlot.ts';
import { deliverySlot } from '../../domain/entities/deliverySlot.ts';
import type { OpeningTime } from '../../domain/entities/openingTime.ts';
import { openingTime } from '../../domain/entities/openingTime.ts';
import { weekdayOf } from '../../domain/time/weekdays.ts';
import { useFormat } from '../../src/ui/format.ts';
import { FieldColumn } from '../common/lists/RecordTable.tsx';

export function WhoseColumn(): ReactElement {
  const translate = useTranslate();
  return (
    <DataTable.Col
      source="city_name"
      label="hours.whose"
      render={({ place_name, city_name }) => place_name ?? city_name ?? translate('holidays.everywhere')}
    />
  );
}

export function OpeningColumns(): ReactElement {
  const translate = useTranslate();
  const cutoffOf = ({ book_by: time, book_days_before: smart_count }: OpeningTime): string | null =>
    time &&
    translate(smart_count === 0 ? 'hours.cutoff_same_day' : 'hours.cutoff_before', { time, smart_count });
  return (
    <>
      <FieldColumn entity={openingTime} name="weekdays" />
      <DataTable.Col<OpeningTime>
        source="opens"
        label="hours.open"
        render={({ opens, closes }) => `${opens}–${closes}`}
      />
      <DataTable.Col<OpeningTime> source="book_by" label="hours.cutoff" render={cutoffOf} />
    </>
  );
}

/** How full the slot is on each of the next seven days. */
function ComingWeek({ slot }: { slot: DeliverySlot }): ReactElement {
  const translate = useTranslate();
  const { data = [] } = useQuery({
    queryKey: ['delivery_slots', 'loads', slot.city_id],
    queryFn: () => call('GET /cities/{id}/slot_loads', { params: { id: slot.city_id }, query: { days: 7 } }),
  });
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 2 }}>
      {data
        .filter(({ id }) => id === slot.id)
        .map(({ day, taken, capacity }) => (
          <div key={day}>
            <Typography variant="caption" component="div" color="textSecondary">
              {translate(`choices.${weekdayOf(day)}`)}
            </Typography>
            <Box component="span" sx={{ fontWeight: taken >= capacity ? 700 : undefined }}>
              {taken}/{capacity}
            </Box>
          </div>
        ))}
    </Box>
  );
}

export function SlotColumns(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const daysOf = ({ day, weekdays }: DeliverySlot): string =>
    day ? format.plainDate(day) : weekdays.map((each) => translate(`choices.${each}`)).join(', ');
  return (
    <>
      <DataTable.Col<DeliverySlot>
        source="starts"
        label="hours.slot"
        render={({ starts, ends }) => `${starts}–${ends}`}
      />
      <DataTable.Col<DeliverySlot> source="day" label="fields.weekdays" render={daysOf} />
      <DataTable.Col
        source="service_area_name"
        label="hours.whose"
        render={({ service_area_name, city_name }) => service_area_name ?? city_name}
      />
      <FieldColumn entity={deliverySlot} name="capacity" />
      <DataTable.Col<DeliverySlot> label="hours.booked" render={(slot) => <ComingWeek slot={slot} />} />
    </>
  );
}
