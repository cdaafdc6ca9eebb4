import type { Place } from '../entities/place.ts';

/** A company's own places take its orders, and so do the firm's warehouses in its city. */
export const takesOrdersOf = (
  place: Pick<Place, 'company_id' | 'city_id'>,
  company: { id: number; city_id: number },
): boolean => (place.company_id ? place.company_id === company.id : place.city_id === company.city_id);
