import { Autocomplete, Card, TextField } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { type CityChoice, useCitiesQuery } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import { day as dayField } from '../../domain/entities/fields.ts';
import { later } from '../../domain/time/instants.ts';
import { addDays, daysBetween } from '../../domain/time/localTime.ts';
import { MakeMissing } from '../common/commands/MakeMissing.tsx';
import { DateField } from '../common/dates/DateField.tsx';
import { todayIn } from '../common/dates/todayIn.ts';
import { CityPicker } from '../common/inputs/CityPicker.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Page } from '../common/layout/Page.tsx';
import { useUrlState } from '../common/layout/useUrlState.ts';
import { DayView } from './DayView.tsx';
import { WeekStrip } from './WeekStrip.tsx';

type Site = { id: number; name: string };

function SitePicker({
  cityId,
  id,
  onChange,
}: {
  cityId: number;
  id?: number;
  onChange: (id?: number) => void;
}): ReactElement {
  const translate = useTranslate();
  const { data = [] } = useGetList<Site>('choices/places', {
    filter: { city_id: cityId },
    sort: { field: 'name', order: 'ASC' },
    pagination: { page: 1, perPage: 1000 },
  });
  const all = { id: 0, name: translate('plans.all_sites') };
  return (
    <Autocomplete
      size="small"
      disableClearable
      options={[all, ...data]}
      value={data.find((site) => site.id === id) ?? all}
      getOptionLabel={({ name }) => name}
      getOptionKey={(site) => site.id}
      isOptionEqualToValue={(a, b) => a.id === b.id}
      onChange={(_, site) => onChange(site.id || undefined)}
      renderInput={(input) => <TextField {...input} label={translate('plans.from_site')} sx={{ m: 0 }} />}
      sx={{ width: 240 }}
    />
  );
}

/** The city, site and day are in the address, so a reload or a colleague finds the same plan. */
function CityPlanning({ cities }: { cities: [CityChoice, ...CityChoice[]] }): ReactElement {
  const translate = useTranslate();
  const [params, choose] = useUrlState();
  const city = cities.find(({ id }) => String(id) === params.city) ?? cities[0];
  const place_id = Number(params.site) || undefined;
  const today = todayIn(city.time_zone);
  const asked = dayField().safeParse(params.day).data;
  const from =
    asked && asked > today ? addDays(today, 7 * Math.floor(daysBetween(today, asked) / 7)) : undefined;
  const week = useQuery({
    queryKey: ['plans', 'week', city.id, place_id, from],
    queryFn: () => call('GET /plans', { query: { city_id: city.id, place_id, from } }),
    placeholderData: keepPreviousData,
    refetchInterval: 30_000,
  });
  const due = week.isPlaceholderData ? undefined : week.data;
  const first = (due?.find(({ waiting, has_draft }) => waiting > 0 || has_draft) ?? due?.[0])?.day;
  const day = asked && later(asked, from ? today : (week.data?.[0]?.day ?? today));
  // The first day that needs planning is opened, and stays open once it is planned.
  useEffect(() => {
    if (!asked && first) choose({ day: first });
  });

  const pickers = (
    <>
      <CityPicker
        value={city.id}
        onChange={(id) => choose({ city: id, site: undefined })}
        sx={{ width: 180, m: 0 }}
      />
      <SitePicker cityId={city.id} id={place_id} onChange={(site) => choose({ site })} />
      <DateField
        size="small"
        label={translate('plans.day')}
        value={day ?? ''}
        onChange={(next) => next >= today && choose({ day: next })}
        min={today}
        sx={{ width: 180, m: 0 }}
      />
    </>
  );
  return (
    <Page title={translate('planning.title')} actions={pickers}>
      <Loaded query={week}>
        {(days) => (
          <WeekStrip days={days} today={today} chosen={day} onChoose={(next) => choose({ day: next })} />
        )}
      </Loaded>
      {day && (
        <DayView
          key={`${city.id} ${place_id} ${day}`}
          city={city}
          address={{ params: { day }, query: { city_id: city.id, place_id } }}
        />
      )}
    </Page>
  );
}

export default function PlanningPage(): ReactElement {
  const translate = useTranslate();
  return (
    <Loaded query={useCitiesQuery()}>
      {([first, ...more]) =>
        first ? (
          <CityPlanning cities={[first, ...more]} />
        ) : (
          <Page title={translate('planning.title')}>
            <Card>
              <EmptyState text={translate('plans.no_city')} action={<MakeMissing missing="city" />} />
            </Card>
          </Page>
        )
      }
    </Loaded>
  );
}
