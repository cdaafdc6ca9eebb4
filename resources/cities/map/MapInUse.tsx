import { Box, Link, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { CircleMarker, Rectangle } from 'react-leaflet';
import type { City } from '../../../domain/entities/city.ts';
import type { CityMap } from '../../../domain/geo/maps.ts';
import { metresBetween } from '../../../domain/geo/points.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { BaseMap } from '../../../src/ui/map/BaseMap.tsx';
import { FitOnce } from '../../../src/ui/map/FitOnce.tsx';
import { fileSize } from '../../common/fields/fileSize.ts';

const CITY = { color: '#fff', fillColor: '#2b55d4', fillOpacity: 1 };

/** What the map holds, how old it is, and how far it reaches. */
export function MapInUse({ city, map }: { city: City; map: NonNullable<CityMap['in_use']> }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [language] = useLocaleState();
  const { south, west, north, east } = map.coverage;
  const [corner, opposite] = [
    { lat: south, lng: west },
    { lat: north, lng: east },
  ];
  const sides = [
    { ...corner, lng: east },
    { ...corner, lat: north },
  ].map((end) => format.distance(metresBetween(corner, end)));
  const facts = {
    source: [map.region?.name ?? translate('maps.uploaded_file'), fileSize(map.bytes, language)].join(' · '),
    data_at: map.data_at ? format.dateTime(map.data_at, city.time_zone) : translate('maps.undated'),
    added_at: format.dateTime(map.added_at, city.time_zone),
    coverage: sides.join(' × '),
    addresses: map.addresses.toLocaleString(language),
    streets: map.streets.toLocaleString(language),
    places: map.places.toLocaleString(language),
  };
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: { md: 'minmax(0, 1fr) minmax(0, 1fr)' }, gap: 2 }}>
      <Box sx={{ display: 'grid', gap: 2, alignContent: 'space-between' }}>
        <Box
          component="dl"
          sx={{ m: 0, display: 'grid', gridTemplateColumns: 'auto 1fr', columnGap: 3, rowGap: 1 }}
        >
          {Object.entries(facts).map(([name, value]) => (
            <Box key={name} sx={{ display: 'contents' }}>
              <Typography component="dt" variant="body2" color="textSecondary">
                {translate(`maps.facts.${name}`)}
              </Typography>
              <Typography component="dd" variant="body2">
                {value}
              </Typography>
            </Box>
          ))}
        </Box>
        <Link
          variant="caption"
          href="https://www.openstreetmap.org/copyright"
          target="_blank"
          rel="noreferrer"
        >
          {translate('maps.credit')}
        </Link>
      </Box>
      <Box sx={{ height: 260, borderRadius: 1, overflow: 'hidden', border: 1, borderColor: 'divider' }}>
        <BaseMap key={map.added_at} center={city.location}>
          <FitOnce points={[corner, opposite]} />
          <Rectangle
            bounds={[
              [south, west],
              [north, east],
            ]}
            className="map-area"
            interactive={false}
          />
          <CircleMarker center={city.location} radius={7} pathOptions={CITY} interactive={false} />
        </BaseMap>
      </Box>
    </Box>
  );
}
