import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ListUpload } from '../domain/booking/addressList.ts';
import type { Suggestion } from '../domain/geo/addressBook.ts';
import type { Placement } from '../domain/orders/placement.ts';
import { API, call, request } from './http.ts';

/** Whose address book: the firm's in one city, with one company's or else all that the user sees. */
export interface Shelf {
  city_id: number | undefined;
  company_id?: number | null;
}

export const shelfSearch = ({ city_id, company_id }: Shelf): string =>
  `city_id=${city_id}${company_id ? `&company_id=${company_id}` : ''}`;

export function useSuggestions(shelf: Shelf, text: string): Suggestion[] | undefined {
  const enabled = shelf.city_id !== undefined && text.length > 1;
  const search = `${shelfSearch(shelf)}&q=${encodeURIComponent(text.slice(0, 255))}`;
  const { data } = useQuery({
    queryKey: ['addresses', search],
    queryFn: () => call<Suggestion[]>('GET', `/addresses?${search}`),
    placeholderData: keepPreviousData,
    enabled,
  });
  return enabled ? data : undefined;
}

interface PlacementQuery {
  queryKey: unknown[];
  queryFn: () => Promise<Placement>;
  staleTime: number;
}

/** With `ask`, the geocoder may be asked. That is for a button or a form that is sent, and never for typing. */
export function placementQuery(search: string, ask = false): PlacementQuery {
  return {
    queryKey: ['addresses', 'placement', search, ask],
    queryFn: () => call('GET', `/search/address?${search}&ask=${ask}`),
    staleTime: 10_000,
  };
}

export async function uploadAddressList(cityId: number, file: File): Promise<ListUpload> {
  const init = { method: 'POST', body: file, headers: { 'content-type': 'application/octet-stream' } };
  return (await request(`${API}/addresses/list?city_id=${cityId}`, init)).json();
}
