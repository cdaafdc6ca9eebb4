import { useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { useCityMap } from '../../../dataProviders/maps.ts';
import type { City } from '../../../domain/entities/city.ts';
import { MapControls } from '../../../resources/cities/map/MapPanel.tsx';

interface MapSummary {
  /** It is ready, or the server has all of its file and needs nobody to wait. */
  isOnItsWay: boolean;
  isBuilding: boolean;
  text?: string;
}

export function useMapSummary(city: City | undefined): MapSummary {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const { data: map } = useCityMap(city?.id);
  const queryClient = useQueryClient();
  const addedAt = map?.in_use?.added_at;
  // An address that was typed while the map was being built is looked for again.
  useEffect(() => {
    if (addedAt) queryClient.invalidateQueries({ queryKey: ['addresses'] });
  }, [addedAt, queryClient]);
  if (map?.in_use) {
    const text = translate('set_up.map.ready', { count: map.in_use.addresses.toLocaleString(language) });
    return { isOnItsWay: true, isBuilding: false, text };
  }
  if (map?.state !== 'building')
    return { isOnItsWay: false, isBuilding: false, text: map?.error ?? undefined };
  const stage = map.stage ?? 'uploading';
  const text = `${translate(`maps.stages.${stage}`)} · ${map.progress.toLocaleString(language, { style: 'percent' })}`;
  return { isOnItsWay: stage !== 'uploading', isBuilding: true, text };
}

export function MapStep({ city, goOn }: { city: City; goOn: ReactElement }): ReactElement {
  return (
    <>
      <MapControls city={city} />
      <div>{goOn}</div>
    </>
  );
}
