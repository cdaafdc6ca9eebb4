// What is particular to each kind of record in a file, beyond how its cells are read.
import type { Cells } from '../../../../../domain/booking/import.ts';
import type { ImportField, RecordKind } from '../../../../../domain/booking/importFile.ts';
import { companies, customers, places } from '../../../firm/network/rules.ts';
import { users } from '../../../firm/users/rules.ts';
import { vehicles } from '../../../firm/vehicles/rules.ts';
import type { RecordRules } from '../../../platform/records/recordRules.ts';
import { standingOrders } from '../../standingOrders/rules.ts';
import type { Fields } from '../read/Row.ts';
import type { Directory, Named } from './names.ts';

/** By the cell that names each. */
export type Referred = Partial<Record<'company' | 'site' | 'driver', Named>>;

interface Kind {
  rules: RecordRules<unknown>;
  /** Two records that agree in these are the same one. */
  identity: string[];
  /** What every record of this kind has. */
  fixed?: Fields;
  refers?: (cells: Cells, directory: Directory, values: Fields) => Referred;
  /** The cell that the entity's `name` is read from. */
  nameCell?: ImportField;
  template: ImportField[];
}

const ADDRESS = ['address_line_1', 'address_line_2', 'postal_code'] as const;

/** Either may be left out where the other settles it. The firm's warehouse settles nothing. */
function siteAndCompany(cells: Cells, { companies, sites }: Directory): Referred {
  if (!cells.company && companies.all.length > 1) {
    const site = sites.find(cells.site);
    return { site, company: companies.find(undefined, ({ id }) => id === site.company_id) };
  }
  const company = companies.find(cells.company);
  const isOwn = ({ company_id }: Named): boolean => company_id === company.id;
  const hasOwn = !cells.site || sites.named(cells.site).some(isOwn);
  return { company, site: sites.find(cells.site, hasOwn ? isOwn : undefined) };
}

export const KINDS: Record<RecordKind, Kind> = {
  drivers: {
    rules: users,
    identity: ['email'],
    fixed: { user_type: 'driver' },
    template: ['first_name', 'last_name', 'email', 'phone', 'transport_type', 'capacity', 'language'],
  },
  companies: {
    rules: companies,
    identity: ['name'],
    nameCell: 'company',
    template: [
      'company',
      'contact',
      'email',
      'phone',
      ...ADDRESS,
      'delivery_fee',
      'billing_email',
      'tax_id',
      'payment_terms_days',
    ],
  },
  places: {
    rules: places,
    identity: ['company_id', 'name', 'address_line_1'],
    refers: (cells, { companies }, { warehouse }) =>
      !cells.company && warehouse ? {} : { company: companies.find(cells.company) },
    nameCell: 'site',
    template: ['site', 'company', ...ADDRESS, 'lat', 'lng', 'contact', 'phone', 'email', 'warehouse'],
  },
  customers: {
    rules: customers,
    identity: ['company_id', 'email', 'first_name', 'last_name', 'postal_code', 'address_line_1'],
    refers: (cells, { companies }) => (cells.company ? { company: companies.find(cells.company) } : {}),
    template: ['first_name', 'last_name', 'email', 'phone', ...ADDRESS, 'company', 'payment_method'],
  },
  vehicles: {
    rules: vehicles,
    identity: ['plate'],
    refers: (cells, { drivers }) => (cells.driver ? { driver: drivers.find(cells.driver) } : {}),
    nameCell: 'title',
    template: ['plate', 'title', 'transport_type', 'driver', 'capacity', 'volume_m3'],
  },
  standing_orders: {
    rules: standingOrders,
    identity: ['place_id', 'company_id', 'name', 'address_line_1', 'weekdays', 'day_of_month', 'job_time'],
    refers: siteAndCompany,
    nameCell: 'title',
    template: [
      'company',
      'site',
      'name',
      'phone',
      'email',
      ...ADDRESS,
      'weekdays',
      'job_at',
      'window',
      'parcels',
      'cash_due',
      'note',
    ],
  },
};

/** The cells that fields are read from, where they go by other names. A fault is shown on the cell. */
const CELLS: Record<string, ImportField> = {
  ...{ company_id: 'company', place_id: 'site', user_id: 'driver', mobile: 'phone', contact_email: 'email' },
  ...{ job_time: 'job_at', window_start_time: 'window_start_at', window_end_time: 'window_end_at' },
  ...{ parcel_capacity: 'parcels', volume_capacity: 'volume_l', friendly_order_reference: 'reference' },
};

export const cellOf = (kind: RecordKind, field: string): string =>
  (field === 'name' ? KINDS[kind].nameCell : CELLS[field]) ?? field;
