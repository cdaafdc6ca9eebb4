import { isDeepStrictEqual } from 'node:util';
import type { OrderEvent } from '../../../../domain/orders/events.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { ReadFields } from './read/readFields.ts';

type Fields = ReadFields['fields'];
export type Edits = Partial<Fields>;

export const TIME_FIELDS = ['day', 'window_start_at', 'window_end_at'] as const;
const ADDRESS_FIELDS = ['address_line_1', 'address_line_2', 'postal_code', 'location'] as const;

const pick = (fields: Fields, names: readonly (keyof Fields)[]): Edits =>
  Object.fromEntries(names.map((name) => [name, fields[name]]));

/** A poll and a webhook may round a price or weigh a basket differently, which is no edit. */
const basketOf = ({ items }: Fields): unknown => items?.map(({ name, quantity }) => [name, quantity]);

/** Fields that only make sense together go together, so no address ends up half the shop's and half a dispatcher's. */
function editsOf(now: Fields, changed: readonly (keyof Fields)[]): Edits {
  const has = (...names: (keyof Fields)[]): boolean => names.some((name) => changed.includes(name));
  return pick(now, [
    ...changed,
    ...(has(...TIME_FIELDS) ? TIME_FIELDS : []),
    ...(has('address_line_1') ? ADDRESS_FIELDS : []),
    ...(has('postal_code') ? (['location'] as const) : []),
    ...(has('items') && now.weight ? (['weight'] as const) : []),
  ]);
}

/** What the shop changed from one reading to the next. All else stays as dispatchers and the recipient left it. */
export function editsBetween(was: ReadFields, now: ReadFields): Edits {
  const differs = (name: keyof Fields): boolean =>
    name === 'items'
      ? !isDeepStrictEqual(basketOf(was.fields), basketOf(now.fields))
      : !isDeepStrictEqual([was.fields[name], was.faults[name]], [now.fields[name], now.faults[name]]);
  const names = (Object.keys(now.fields) as (keyof Fields)[]).filter(
    (name) => name !== 'location' && name !== 'weight',
  );
  return editsOf(now.fields, names.filter(differs));
}

/** For an order that came from a file: what the shop has changed since, but for what anyone corrected here. */
export function editsSinceImport(
  order: OrderRow,
  door: Job,
  log: readonly OrderEvent[],
  { fields, faults }: ReadFields,
): Edits {
  const corrected = log.flatMap(({ details }) => Object.keys(details.changes ?? {}));
  const isUntouched = (...names: string[]): boolean =>
    !names.some((name) => corrected.includes(name) || faults[name]);
  const [ours, theirs] = [keysOf(door), keysOf(fields)];
  const isMoved = fields.window_start_at
    ? fields.window_start_at !== door.window_start_at
    : fields.day && fields.day !== order.day;
  const differing = {
    address_line_1:
      fields.address_line_1 && !isDeepStrictEqual(ours, theirs) && isUntouched(...ADDRESS_FIELDS),
    cash_due: fields.cash_due !== order.cash_due && isUntouched('cash_due'),
    day: isMoved && isUntouched('job_at', ...TIME_FIELDS),
  };
  return editsOf(
    fields,
    (['address_line_1', 'cash_due', 'day'] as const).filter((name) => differing[name]),
  );
}
