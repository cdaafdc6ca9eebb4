import type { SoughtAddress } from '../../../dataProviders/addresses.ts';
import { type AddressBookScope, placementQuery } from '../../../dataProviders/addresses.ts';
import type { CityChoice } from '../../../dataProviders/cities.ts';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import { queryClient } from '../../../dataProviders/queryClient.ts';
import type { Point } from '../../../domain/geo/points.ts';
import {
  joinAddress,
  type KnownAddress,
  type StreetAddress,
  splitAddress,
} from '../../../domain/orders/addresses.ts';
import type { VisitInput } from '../../../domain/orders/input.ts';

/** A pickup or a drop-off as a form holds it. */
export interface VisitForm extends Partial<Omit<VisitInput, 'address_line_1'>> {
  number?: string | null;
  street?: string | null;
  /** A pin that came with a stored address. It stands until that address is changed, and `location`, set by hand, beats it. */
  stored?: { address: string; line: string | null; location: Point | null };
}

const typedAddress = ({
  number,
  street,
  postal_code,
}: VisitForm): StreetAddress & { postal_code: string } => ({
  number: number?.trim() ?? '',
  street: street?.trim() ?? '',
  postal_code: postal_code?.trim() ?? '',
});

const addressKey = (visit: VisitForm): string => new URLSearchParams({ ...typedAddress(visit) }).toString();

export function visitFormOf(known: KnownAddress & Partial<Omit<VisitInput, 'address_line_1'>>): VisitForm {
  const { first_name, last_name, email, phone, address_line_2, postal_code, location } = known;
  const visit = {
    first_name,
    last_name,
    email,
    phone,
    address_line_2,
    postal_code,
    ...splitAddress(known.address_line_1 ?? ''),
  };
  return {
    ...visit,
    location: null,
    stored: { address: addressKey(visit), line: known.address_line_1, location },
  };
}

/** The pin that needs no looking up, if there is one. */
export const ownPin = (visit: VisitForm): Point | null =>
  visit.location || (visit.stored?.address === addressKey(visit) ? visit.stored.location : null);

/** Null while there is nothing to look for. */
export const placementSearch = (
  visit: VisitForm,
  { city_id, company_id }: AddressBookScope,
): SoughtAddress | null =>
  city_id && typedAddress(visit).street
    ? { city_id, company_id: company_id || undefined, ...typedAddress(visit) }
    : null;

/** The visit as the API takes it, with its own pin or else the one that is found for it. */
export async function visitInputOf(
  visit: VisitForm,
  city: CityChoice | undefined,
  company_id: number | null,
): Promise<VisitInput> {
  const { number, street, stored, ...fields } = visit;
  const search = placementSearch(visit, { city_id: city?.id, company_id });
  const lookUp = async (): Promise<Point | null> =>
    search ? (await queryClient.fetchQuery(placementQuery(search, true))).location : null;
  return {
    ...fields,
    // Parting a line and joining it again would turn "Unit 4" round.
    address_line_1:
      (stored?.address === addressKey(visit) && stored.line) ||
      joinAddress(typedAddress(visit), city?.country),
    location: ownPin(visit) ?? (await lookUp()),
  };
}

/** For a new order. The look-up leaves the geocoder's answer on the server, which then places the order itself and keeps the warnings. */
export const newVisitOf: typeof visitInputOf = async (visit, city, company_id) => ({
  ...(await visitInputOf(visit, city, company_id)),
  location: ownPin(visit),
});

/** The server's field errors, under the names of the inputs. */
export function visitErrors(error: unknown): Record<string, string> {
  const faults = Object.entries(errorBodyOf(error).errors ?? {});
  const inputOf = (name: string): string =>
    name.replace('address_line_1', 'street').replace(/parcels\.\d+\./, '');
  return Object.fromEntries(faults.map(([name, why]) => [inputOf(name), why]));
}
