import type { TransportType } from '../geo/travel.ts';

export const CHECK_ITEMS = ['tyres', 'brakes', 'lights', 'glass', 'fluids', 'body'] as const;
export type CheckItem = (typeof CHECK_ITEMS)[number];

export const MOST_CHECK_PICTURES = 4;

export const hasEngine = (type: TransportType): boolean => !['foot', 'bicycle', 'cargo_bike'].includes(type);

/** What a driver is asked about. */
export const checkItemsOf = (type: TransportType): CheckItem[] =>
  CHECK_ITEMS.filter((item) => hasEngine(type) || (item !== 'glass' && item !== 'fluids'));
