import { Autocomplete, Box, MenuItem, TextField } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { earlier, later } from '../../domain/time/instants.ts';
import { DateField } from '../common/dates/DateField.tsx';
import { todayIn } from '../common/dates/todayIn.ts';
import { ON_PHONE } from '../common/layout/useIsPhone.ts';
import { type Period, PRESETS } from './periods.ts';

export function InputRow({ children }: { children: ReactNode }): ReactElement {
  const inPairs = { '& > .MuiTextField-root, & > .MuiAutocomplete-root': { flex: '1 1 40%' } };
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '0 8px', [ON_PHONE]: inPairs }}>
      {children}
    </Box>
  );
}

/** A day that a report cannot do without. */
export function DayInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (day: string) => void;
}): ReactElement {
  return (
    <DateField
      label={useTranslate()(label)}
      value={value}
      onChange={(day) => day && onChange(day)}
      sx={{ width: 170 }}
    />
  );
}

export function Choice({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: string | number;
  options: readonly { id: string | number; name: string; disabled?: boolean }[];
  onChange: (id: string) => void;
}): ReactElement {
  return (
    <TextField
      select
      label={useTranslate()(label)}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      sx={{ width: 170 }}
    >
      {options.map(({ id, name, disabled }) => (
        <MenuItem key={id} value={id} disabled={disabled}>
          {name}
        </MenuItem>
      ))}
    </TextField>
  );
}

export function PeriodInput({
  period,
  zone,
  onChange,
}: {
  period: Period;
  zone: string;
  onChange: (period: Period) => void;
}): ReactElement {
  const translate = useTranslate();
  const { from, to } = period;
  const presets = Object.entries(PRESETS).map(([id, of]) => ({
    id,
    name: translate(`reports.periods.${id}`),
    ...of(todayIn(zone)),
  }));
  const choose = (id: string): void => {
    const chosen = presets.find((preset) => preset.id === id) ?? period;
    onChange({ from: chosen.from, to: chosen.to });
  };
  return (
    <>
      <Choice
        label="reports.period"
        value={presets.find((preset) => preset.from === from && preset.to === to)?.id ?? 'other'}
        options={[...presets, { id: 'other', name: translate('reports.other_dates'), disabled: true }]}
        onChange={choose}
      />
      <DayInput
        label="reports.from"
        value={from}
        onChange={(day) => onChange({ from: day, to: later(day, to) })}
      />
      <DayInput
        label="reports.to"
        value={to}
        onChange={(day) => onChange({ from: earlier(day, from), to: day })}
      />
    </>
  );
}

export interface Named {
  id: number;
  name: string;
  city_id?: number;
}

/** The archived come last: their work is still reported, billed and paid. */
export function useAllNamed(target: string, filter: object, enabled = true): Named[] {
  const mark = useTranslate()('fields.archived_at');
  const sort = { field: target === 'users' ? 'first_name' : 'name', order: 'ASC' } as const;
  const all = { sort, pagination: { page: 1, perPage: 10_000 } };
  const inUse = useGetList<Named>(`choices/${target}`, { ...all, filter }, { enabled }).data;
  const archived = useGetList<Named>(
    `choices/${target}`,
    { ...all, filter: { ...filter, archived: true } },
    { enabled },
  ).data;
  return inUse && archived
    ? [...inUse, ...archived.map((each) => ({ ...each, name: `${each.name} (${mark})` }))]
    : [];
}

export function NamePicker({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: Named[];
  value: number | undefined;
  onChange: (id: number | undefined) => void;
}): ReactElement {
  const translate = useTranslate();
  return (
    <Autocomplete
      options={options}
      value={options.find(({ id }) => id === value) ?? null}
      getOptionLabel={({ name }) => name}
      getOptionKey={({ id }) => id}
      onChange={(_event, chosen) => onChange(chosen?.id)}
      renderInput={(input) => <TextField {...input} label={translate(label)} />}
      sx={{ width: 220 }}
    />
  );
}
