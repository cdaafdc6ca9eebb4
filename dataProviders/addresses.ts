import { keepPreviousData, type SkipToken, skipToken, useQuery } from '@tanstack/react-query';
import type { Input, Reply } from '../domain/api/calls.ts';
import type { Suggestion } from '../domain/geo/addressBook.ts';
import type { Placement } from '../domain/orders/placement.ts';
import { call } from './http.ts';

/** Whose address book: the firm's in one city, with one company's or else all that the user sees. */
export interface AddressBookScope {
  city_id: number | undefined;
  company_id?: number | null;
}

export function useSuggestions(scope: AddressBookScope, text: string): Suggestion[] | undefined {
  const { city_id, company_id } = scope;
  const query = city_id !== undefined &&
    text.length > 1 && { city_id, company_id: company_id || undefined, q: text.slice(0, 255) };
  const { data } = useQuery({
    queryKey: ['addresses', query],
    queryFn: query ? () => call('GET /addresses', { query }) : skipToken,
    placeholderData: keepPreviousData,
  });
  return query ? data : undefined;
}

interface PlacementQuery {
  queryKey: unknown[];
  queryFn: (() => Promise<Placement>) | SkipToken;
  staleTime: number;
}

export type SoughtAddress = Omit<Input<'GET /search/address'>['query'], 'ask'>;

/** With `ask`, the geocoder may be asked. That is for a button or a form that is sent, and never for typing. */
export function placementQuery(search: SoughtAddress | null, ask = false): PlacementQuery {
  return {
    queryKey: ['addresses', 'placement', search, ask],
    queryFn: search
      ? () => call('GET /search/address', { query: { ...search, ask: String(ask) } })
      : skipToken,
    staleTime: 10_000,
  };
}

export const uploadAddressList = (city_id: number, file: File): Promise<Reply<'POST /addresses/list'>> =>
  call(
    'POST /addresses/list',
    { query: { city_id } },
    { body: file, headers: { 'content-type': 'application/octet-stream' } },
  );
