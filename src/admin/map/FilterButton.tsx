import FilterIcon from '@mui/icons-material/FilterList';
import { Autocomplete, Button, createFilterOptions, Popover, TextField } from '@mui/material';
import { type ReactElement, useMemo, useState } from 'react';
import { useTranslate } from 'react-admin';
import { STATUS_GROUPS } from '../../../domain/orders/lifecycle.ts';
import { joined } from '../../../resources/orders/wordsOf.ts';
import type { Translate } from '../../ui/UiContext.ts';
import { type Filters, NO_FILTERS, PICKED } from './filters.ts';
import type { Scene } from './useScene.ts';

export interface Filtering {
  scene: Scene;
  filters: Filters;
  setFilters: (filters: Filters) => void;
}

interface Choice {
  id: number | string;
  name: string;
}

type Picked = (typeof PICKED)[number];

const firstMatches = createFilterOptions<Choice>({ limit: 50 });

function choicesOf(name: Picked, { backdrop, all }: Scene, translate: Translate): Choice[] {
  if (name === 'companies') return backdrop.companies;
  if (name === 'areas') return backdrop.service_areas;
  if (name === 'wayPoints') return backdrop.way_points;
  if (name === 'drivers') return all.drivers.map(({ driver }) => driver);
  if (name === 'orders')
    return all.orders.map(({ id, order }) => ({ id, name: `${order.address_line_1} · ${order.number}` }));
  const runs = new Map(
    all.orders.flatMap(({ order }) => (order.run_id ? [[order.run_id, order.driver_name]] : [])),
  );
  return [
    ...STATUS_GROUPS.map((id) => ({ id, name: translate(`orders.groups.${id}`) })),
    ...[...runs].map(([id, driver]) => ({
      id,
      name: joined([translate('runs.unnamed', { number: id }), driver]),
    })),
  ];
}

export function FilterInput({
  name,
  scene,
  filters,
  setFilters,
}: Filtering & { name: Picked }): ReactElement {
  const translate = useTranslate();
  const choices = choicesOf(name, scene, translate);
  // What was chosen may have ended since, and must still be there to take off.
  const chosen = filters[name].map((id) => choices.find((each) => each.id === id) ?? { id, name: `#${id}` });
  const key = JSON.stringify(chosen.map(({ id, name }) => ({ id, name })));
  // A new array on each live update would clear what is being typed.
  const value = useMemo((): Choice[] => JSON.parse(key), [key]);
  return (
    <Autocomplete
      multiple
      autoHighlight
      size="small"
      options={choices}
      value={value}
      filterOptions={firstMatches}
      getOptionKey={({ id }) => id}
      getOptionLabel={(choice) => choice.name}
      isOptionEqualToValue={(a, b) => a.id === b.id}
      noOptionsText={translate('map.nothing_matches')}
      onChange={(_event, picked) => setFilters({ ...filters, [name]: picked.map(({ id }) => id) })}
      renderInput={(input) => <TextField {...input} label={translate(`map.filter.${name}`)} />}
    />
  );
}

export function FilterButton(props: Filtering): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const count = PICKED.filter((name) => props.filters[name].length > 0).length;
  return (
    <>
      <Button
        variant={count > 0 ? 'contained' : 'outlined'}
        startIcon={<FilterIcon />}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        {joined([translate('map.filters'), count])}
      </Button>
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={() => setAnchor(null)}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
        slotProps={{
          paper: {
            role: 'dialog',
            'aria-label': translate('map.filters'),
            sx: { width: 340, p: 1.5, mt: 0.5 },
          },
        }}
      >
        {PICKED.map((name) => (
          <FilterInput key={name} name={name} {...props} />
        ))}
        <Button onClick={() => props.setFilters(NO_FILTERS)}>{translate('map.clear_filters')}</Button>
      </Popover>
    </>
  );
}
