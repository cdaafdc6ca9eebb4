import type { ImportField, ImportKind } from '../../../domain/booking/importFile.ts';

/** The fields that the preview has a column for. */
export const SHOWN: Record<ImportKind, ImportField[]> = {
  orders: ['name', 'address_line_1', 'phone', 'window', 'cash_due'],
  companies: ['company', 'contact', 'address_line_1', 'phone', 'delivery_fee'],
  places: ['site', 'company', 'address_line_1', 'phone'],
  drivers: ['name', 'email', 'phone', 'transport_type'],
  vehicles: ['plate', 'title', 'transport_type', 'driver', 'capacity'],
  customers: ['name', 'email', 'phone', 'address_line_1', 'company', 'payment_method'],
  standing_orders: ['name', 'address_line_1', 'phone', 'site', 'weekdays', 'job_at', 'window', 'cash_due'],
};

/** In an order that has each after those that it refers to. */
export const KINDS = Object.keys(SHOWN) as ImportKind[];

export const listTitleOf = (kind: ImportKind): string =>
  kind === 'drivers' ? 'people.drivers' : `resources.${kind}.name`;
