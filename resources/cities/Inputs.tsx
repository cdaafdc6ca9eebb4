import { type ReactElement, useEffect } from 'react';
import { useGetList } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { useSettingNodes } from '../../dataProviders/settings.ts';
import { city } from '../../domain/entities/city.ts';
import type { Country } from '../../domain/entities/country.ts';
import { FIRM } from '../../domain/settings/definition.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { TownInput } from './TownInput.tsx';

/** What follows from the town that is chosen. */
export const TOWN_FACTS = ['country', 'time_zone', 'currency', 'location'];

export const ALL_COUNTRIES = {
  pagination: { page: 1, perPage: 1000 },
  sort: { field: 'name', order: 'ASC' },
} as const;

/** What a new city or country starts with: this browser's zone and the firm's currency. Undefined while that loads. */
export function useRegionDefaults(): Record<string, unknown> | undefined {
  const { data, isPending } = useSettingNodes(FIRM);
  if (isPending) return undefined;
  return {
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    currency: data?.find(({ code }) => code === 'currency')?.value,
  };
}

/** For a new city. Choosing a country that the firm has set up fills in its zone and currency. */
export function CityInputs(): ReactElement {
  const { setValue } = useFormContext();
  const chosen = useWatch({ name: 'country' });
  const { time_zone, currency } =
    useGetList<Country>('countries', ALL_COUNTRIES).data?.find(({ code }) => code === chosen) ?? {};
  useEffect(() => {
    if (time_zone) setValue('time_zone', time_zone);
    if (currency) setValue('currency', currency);
  }, [time_zone, currency, setValue]);
  return (
    <>
      <TownInput label="fields.name" />
      <RecordInputs entity={city} names={TOWN_FACTS} />
    </>
  );
}
