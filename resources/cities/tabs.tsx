import { Typography } from '@mui/material';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useGetResourceLabel, useLocaleState, useRecordContext } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import type { City } from '../../domain/entities/city.ts';
import { serviceArea } from '../../domain/entities/serviceArea.ts';
import { CITY_COUNTERS } from '../../domain/firm/network.ts';
import { countryName } from '../common/inputs/CodeInput.tsx';
import { Figures, listPath } from '../common/layout/Figures.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { MapFrame } from '../common/map/MapFrame.tsx';
import { AreaColumns } from '../serviceAreas/index.tsx';
import { MapOffer } from './map/MapOffer.tsx';

export function CityInfo(): ReactNode {
  const city = useRecordContext<City>();
  const labelOf = useGetResourceLabel();
  const [language] = useLocaleState();
  const { data: counters } = useQuery({
    queryKey: ['cities', 'counters', city?.id],
    queryFn: city ? () => call('GET /cities/{id}/counters', { params: { id: city.id } }) : skipToken,
    meta: { tables: CITY_COUNTERS },
  });
  if (!city) return null;
  const figures = CITY_COUNTERS.map((name) => ({
    label: labelOf(name, 2),
    value: counters?.[name],
    // Most of a city's users are its drivers, who have a list of their own.
    to: listPath(name === 'users' ? 'drivers' : name, { city_id: city.id }),
  }));
  return (
    <>
      <Typography color="textSecondary">
        {[countryName(city.country, language), city.time_zone, city.currency].join(' · ')}
      </Typography>
      {mayI('maps', 'edit') && <MapOffer cityId={city.id} />}
      <Figures figures={figures} />
      <MapFrame cityId={city.id} height="max(320px, 100dvh - 320px)" />
    </>
  );
}

export function AreasTab(): ReactNode {
  const city = useRecordContext<City>();
  if (!city) return null;
  return (
    <>
      <EmbeddedList entity={serviceArea} filter={{ city_id: city.id }}>
        <AreaColumns />
      </EmbeddedList>
      <MapFrame cityId={city.id} height={400} />
    </>
  );
}
