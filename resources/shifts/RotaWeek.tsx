import ChevronLeftIcon from '@mui/icons-material/ChevronLeft';
import ChevronRightIcon from '@mui/icons-material/ChevronRight';
import { Box, Button, Card, IconButton, Typography } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import { useSearchParams } from 'react-router';
import { type CityChoice, useCities } from '../../dataProviders/cities.ts';
import { copyWeek, fetchRota } from '../../dataProviders/shifts.ts';
import { addDays } from '../../domain/time/localTime.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { CityPicker } from '../common/inputs/CityPicker.tsx';
import { AwaitCities } from '../common/layout/AwaitCities.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { RotaGrid } from './RotaGrid.tsx';
import { UsualDemand } from './UsualDemand.tsx';

function CopyLastWeek({ cityId, monday }: { cityId: number; monday: string }): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const copy = useCommand(() => copyWeek(cityId, addDays(monday, -7), monday), {
    failed: 'shifts.copy_failed',
    changes: ['rota', 'reports'],
  });
  const onSuccess = (messageArgs: { without_vehicle?: number }): void =>
    messageArgs.without_vehicle
      ? notify('vehicles.copied_without', { type: 'warning', messageArgs })
      : notify('shifts.copied', { type: 'success', messageArgs });
  return (
    <Button
      loading={copy.isPending}
      onClick={() => copy.mutate(undefined, { onSuccess })}
      sx={{ ml: 'auto' }}
    >
      {translate('shifts.copy_last_week')}
    </Button>
  );
}

function CityWeek({ city }: { city: CityChoice }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [params, setParams] = useSearchParams();
  const day = params.get('day');
  const show = (changes: Record<string, string>): void =>
    setParams({ ...Object.fromEntries(params), ...changes });
  const query = useQuery({
    queryKey: ['rota', city.id, day],
    queryFn: () => fetchRota(city.id, day),
    placeholderData: keepPreviousData,
    meta: { tables: ['shifts', 'users', 'driver_states'] },
  });
  return (
    <Loaded query={query}>
      {(rota) => {
        const [monday = ''] = rota.days;
        return (
          <>
            <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
              <IconButton
                aria-label={translate('shifts.previous_week')}
                onClick={() => show({ day: addDays(monday, -7) })}
              >
                <ChevronLeftIcon />
              </IconButton>
              <IconButton
                aria-label={translate('shifts.next_week')}
                onClick={() => show({ day: addDays(monday, 7) })}
              >
                <ChevronRightIcon />
              </IconButton>
              <Typography sx={{ fontWeight: 600 }}>
                {format.day(monday)} – {format.day(addDays(monday, 6))}
              </Typography>
              {day && <Button onClick={() => show({ day: '' })}>{translate('shifts.this_week')}</Button>}
              <CityPicker value={city.id} onChange={(id) => show({ city: String(id) })} />
              <CopyLastWeek cityId={city.id} monday={monday} />
            </Box>
            <RotaGrid rota={rota} cityId={city.id} />
            <UsualDemand cityId={city.id} monday={monday} />
          </>
        );
      }}
    </Loaded>
  );
}

/** The week and the city that are in the URL. */
export function RotaWeek(): ReactNode {
  const translate = useTranslate();
  const cities = useCities();
  const wanted = Number(useSearchParams()[0].get('city'));
  if (!cities) return <AwaitCities />;
  const city = cities.find(({ id }) => id === wanted) ?? cities[0];
  if (city) return <CityWeek city={city} />;
  return (
    <Card>
      <EmptyState text={translate('resources.cities.empty')} />
    </Card>
  );
}
