import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useWatch } from 'react-hook-form';
import type { SoughtAddress } from '../../../dataProviders/addresses.ts';
import { type AddressBookScope, placementQuery } from '../../../dataProviders/addresses.ts';
import { useCity } from '../../../dataProviders/cities.ts';
import type { GeoWarning, Placement } from '../../../domain/orders/placement.ts';
import { useSettled } from '../../common/inputs/useSettled.ts';
import { ownPin, placementSearch, type VisitForm } from './visitForm.ts';

const NOTHING_TYPED: Placement = { location: null, postal_code: null, warnings: [] };
const ABOUT_THE_PIN: GeoWarning[] = ['address_not_found', 'coordinates_imprecise', 'coordinates_unresolved'];

/** The address book of the surrounding form's city and company. */
export const useAddressBookScope = (): AddressBookScope => ({
  city_id: useCity(useWatch({ name: 'city_id' }))?.id,
  company_id: useWatch({ name: 'company_id' }),
});

/** Where the visit at `name` in the surrounding form lies, and what is doubtful about that. `isFinal` asks the geocoder too. */
export function usePlacement(
  name: string,
  isFinal = false,
): Placement & { ask: () => void; isAsking: boolean } {
  const visit: VisitForm = useWatch({ name }) ?? {};
  // As text, since an object made anew at each render would never settle.
  const search: SoughtAddress | null = JSON.parse(
    useSettled(JSON.stringify(placementSearch(visit, useAddressBookScope()))),
  );
  const pin = ownPin(visit);
  const { data } = useQuery({
    ...placementQuery(search),
    placeholderData: keepPreviousData,
  });
  const asked = useQuery({ ...placementQuery(search, true), enabled: isFinal && !pin });
  const found = {
    ...((search && (asked.data ?? data)) || NOTHING_TYPED),
    ask: () => void (search && asked.refetch()),
    isAsking: asked.isFetching,
  };
  if (!pin) return found;
  return {
    ...found,
    location: pin,
    can_ask: false,
    warnings: found.warnings.filter((warning) => !ABOUT_THE_PIN.includes(warning)),
  };
}
