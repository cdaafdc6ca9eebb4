/** What many firms do without. The console keeps each out of the way until the firm has one. */
export const FEATURES = [
  'warehouses',
  'shops',
  'vehicles',
  'documents',
  'shifts',
  'standing_orders',
  'way_points',
  'exceptions',
  'exception_groups',
  'service_areas',
  'services',
  'rate_cards',
  /** A driver has collected some. */
  'cash',
  /** More than one. */
  'cities',
] as const;
export type Feature = (typeof FEATURES)[number];

export const isFeature = (name: string | undefined): name is Feature =>
  FEATURES.some((each) => each === name);
