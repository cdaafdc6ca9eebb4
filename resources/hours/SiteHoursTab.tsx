import { Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { holiday } from '../../domain/entities/holiday.ts';
import { openingTime } from '../../domain/entities/openingTime.ts';
import type { Place } from '../../domain/entities/place.ts';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { OpeningColumns } from './columns.tsx';

export function SiteHoursTab(): ReactNode {
  const translate = useTranslate();
  const site = useRecordContext<Place>();
  if (!site) return null;
  const filter = { place_id: site.id, city_id: site.city_id };
  return (
    <>
      <EmbeddedList entity={openingTime} filter={filter} empty="hours.site_has_none">
        <OpeningColumns />
      </EmbeddedList>
      <Typography variant="subtitle1" component="h2" sx={{ mt: 3 }}>
        {translate('resources.holidays.name', { smart_count: 2 })}
      </Typography>
      <EmbeddedList entity={holiday} filter={filter} empty="hours.site_has_no_holidays" />
    </>
  );
}
