import { Autocomplete, Box, TextField, Typography } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { FieldTitle, InputHelperText, required, useInput, useLocaleState, useTranslate } from 'react-admin';
import { useFormContext } from 'react-hook-form';
import { call } from '../../dataProviders/http.ts';
import type { Town } from '../../domain/geo/towns.ts';
import { usualCurrencyOf } from '../../domain/money/currencies.ts';
import { countryName } from '../common/inputs/CodeInput.tsx';
import { useSettled } from '../common/inputs/useSettled.ts';

const validate = required();

export const browsersCountry = (): string => new Intl.Locale(navigator.language).maximize().region ?? '';

function useTowns(typed: string): Town[] {
  const q = useSettled(typed.trim().slice(0, 255));
  const { data = [] } = useQuery({
    queryKey: ['towns', q],
    queryFn: async () => (q ? call('GET /towns', { query: { q, home: browsersCountry() } }) : []),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return data;
}

/** A city's name. Choosing a town that is offered fills in its country, time zone, currency and pin. */
export function TownInput({
  label,
  onChoose,
}: {
  label: string;
  onChoose?: (town: Town) => void;
}): ReactElement {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const { setValue } = useFormContext();
  const { field, fieldState } = useInput({ source: 'name', validate });
  const error = fieldState.error?.message;

  function choose(town: Town): void {
    const { name, country, time_zone, location } = town;
    const known = { name, country, time_zone, location, currency: usualCurrencyOf(country) };
    for (const [source, value] of Object.entries(known))
      if (value) setValue(source, value, { shouldDirty: true, shouldValidate: true });
    onChoose?.(town);
  }

  return (
    <Autocomplete
      freeSolo
      openOnFocus
      disableClearable
      fullWidth
      value=""
      inputValue={field.value}
      options={useTowns(field.value)}
      filterOptions={(all) => all}
      getOptionLabel={(town) => (typeof town === 'string' ? town : town.name)}
      getOptionKey={(town) => JSON.stringify(town)}
      onInputChange={(_event, typed, reason) => reason === 'input' && field.onChange(typed)}
      onChange={(_event, town) => typeof town !== 'string' && choose(town)}
      renderOption={({ key, ...props }, { name, region, country, population }) => (
        <li key={key} {...props}>
          <Box sx={{ flex: 1, mr: 2 }}>
            {[name, region, countryName(country, language)].filter(Boolean).join(', ')}
          </Box>
          <Typography variant="caption" color="textSecondary" sx={{ flex: 'none' }}>
            {population > 0 && translate('set_up.people', { count: population.toLocaleString(language) })}
          </Typography>
        </li>
      )}
      renderInput={(params) => (
        <TextField
          {...params}
          name={field.name}
          onBlur={field.onBlur}
          label={<FieldTitle label={label} isRequired />}
          error={Boolean(error)}
          helperText={<InputHelperText error={error} helperText="set_up.town_help" />}
        />
      )}
    />
  );
}
