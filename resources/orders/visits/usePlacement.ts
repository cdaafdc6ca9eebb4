import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useWatch } from 'react-hook-form';
import { useCity } from '../../../dataProviders/cities.ts';
import { placementQuery } from '../../../dataProviders/orders.ts';
import type { GeoWarning, Placement } from '../../../domain/orders/addresses.ts';
import { useSettled } from '../useSettled.ts';
import { ownPin, placementSearch, type VisitForm } from './visitForm.ts';

const NOTHING_TYPED: Placement = { location: null, postal_code: null, warnings: [] };
const ABOUT_THE_PIN: GeoWarning[] = ['address_not_found', 'coordinates_imprecise'];

/** Where the visit at `name` in the surrounding form lies, and what is doubtful about that. */
export function usePlacement(name: string): Placement {
  const visit: VisitForm = useWatch({ name }) ?? {};
  const search = useSettled(placementSearch(visit, useCity(useWatch({ name: 'city_id' }))));
  const { data } = useQuery({
    ...placementQuery(search),
    enabled: search !== '',
    placeholderData: keepPreviousData,
  });
  const found = (search && data) || NOTHING_TYPED;
  const pin = ownPin(visit);
  if (!pin) return found;
  return {
    ...found,
    location: pin,
    warnings: found.warnings.filter((warning) => !ABOUT_THE_PIN.includes(warning)),
  };
}
