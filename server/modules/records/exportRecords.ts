import { stringify } from 'csv-stringify/sync';
import {
  type Entity,
  type Field,
  fieldsOf,
  nameFieldOf,
  storedShape,
  titleOf,
} from '../../../domain/entities/entity.ts';
import { entityNamed } from '../../../domain/entities/index.ts';
import type { Point } from '../../../domain/geo.ts';
import type { Language } from '../../../domain/languages.ts';
import { wallClock } from '../../../domain/localTime.ts';
import { minorUnitsPerMajor } from '../../../domain/money.ts';
import { isAnyOf, type Row, untyped } from '../../db/expressions.ts';
import { translate } from '../../texts.ts';
import type { Reading } from '../../work.ts';
import type { ListQuery } from './listQuery.ts';
import { matchingRecords, ordering } from './listRecords.ts';
import type { Source } from './readRecords.ts';

interface Column {
  heading: string;
  cell: (record: Row) => unknown;
}

interface Wording {
  /** The first of `keys` that has a text, or else `fallback`. */
  text: (keys: string[], fallback: string) => string;
  regionOf: (record: Row) => { time_zone: string; currency: string };
  /** The names of the records that each `refs` field points at. */
  names: Map<string, Map<unknown, string>>;
}

/** The server's own bookkeeping, and what another column already says. */
const LEFT_OUT = [
  ...['version', 'archived_at', 'logo_url', 'pop_route_creation', 'driver_name', 'booking_id', 'run_id'],
  ...[
    'status_before_hold',
    'status_at',
    'live',
    'located',
    'geo_warnings',
    'dispatch_at',
    'dispatch_round',
    'pickup_eta_at',
  ],
];

function columnsOf(entity: Entity, { name, kind }: Field, { text, regionOf, names }: Wording): Column[] {
  const heading = text([`resources.${entity.name}.fields.${name}`, `fields.${name}`], name);
  const choice = (value: string): string =>
    text([`resources.${entity.name}.choices.${value}`, `choices.${value}`, `status.${value}`], value);
  const column = <T>(cell: (value: T, record: Row) => unknown, title = heading): Column => ({
    heading: title,
    cell: (record) => (record[name] === null ? null : cell(record[name] as T, record)),
  });

  switch (kind) {
    case 'ref':
      return [column((_id, record) => record[nameFieldOf(name)])];
    case 'refs':
      return [column<number[]>((ids) => ids.map((id) => names.get(name)?.get(id)).join('; '))];
    case 'choice':
    case 'choices':
      return [column<string | string[]>((value) => [value].flat().map(choice).join('; '))];
    case 'flag':
      return [column((isOn) => text([isOn ? 'common.yes' : 'common.no'], ''))];
    case 'money':
      return [column<number>((amount, record) => amount / minorUnitsPerMajor(regionOf(record).currency))];
    case 'metres':
      return [column((metres) => metres, `${heading} (m)`)];
    case 'weight':
      return [column<number>((grams) => grams / 1000, `${heading} (kg)`)];
    case 'instant':
      return [
        column<string>((instant, record) => wallClock(instant, regionOf(record).time_zone).replace('T', ' ')),
      ];
    case 'point':
      return (['lat', 'lng'] as const).map((axis) =>
        column<Point>((point) => point[axis], `${heading} (${axis})`),
      );
    default:
      return [column((value) => value)];
  }
}

async function referredNames({ db }: Reading, fields: Field[], records: Row[]): Promise<Wording['names']> {
  const names: Wording['names'] = new Map();
  for (const { name, target } of fields.filter(({ kind }) => kind === 'refs')) {
    const entity = entityNamed(target);
    const ids = [...new Set(records.flatMap((record) => record[name] ?? []))];
    const rows = await untyped(db)
      .selectFrom(entity.name)
      .select(['id', ...entity.title])
      .where(isAnyOf('id', ids))
      .execute();
    names.set(name, new Map(rows.map((row) => [row.id, titleOf(entity, row)])));
  }
  return names;
}

/** Every record that a list's filter matches, as CSV for people: names and labels, amounts in major units, local times. */
export async function exportRecords(
  reading: Reading,
  source: Source,
  list: ListQuery,
  language: Language,
): Promise<string> {
  const { entity } = source;
  const { query } = await matchingRecords(reading, source, list.filter);
  const records = await query.orderBy(ordering(entity, list.sort)).execute();
  const cities = await reading.db
    .selectFrom('cities')
    .select(['id', 'time_zone', 'currency'])
    .orderBy('id')
    .execute();

  const { id, created_at, updated_at, ...own } = storedShape(entity);
  const fields = fieldsOf({ id, ...own, created_at, updated_at } as typeof own).filter(
    ({ name }) => !LEFT_OUT.includes(name),
  );
  const wording: Wording = {
    text: (keys, fallback) => keys.reduceRight((_, key) => translate(language, key, { _ }), fallback),
    regionOf: (record) => {
      const city =
        cities.find((each) => each.id === record[entity.name === 'cities' ? 'id' : 'city_id']) ?? cities[0];
      return {
        time_zone: city?.time_zone ?? 'UTC',
        currency: String(record.currency ?? city?.currency ?? 'GBP'),
      };
    },
    names: await referredNames(reading, fields, records),
  };
  const columns = fields.flatMap((field) => columnsOf(entity, field, wording));
  const rows = records.map((record) => columns.map(({ cell }) => cell(record)));
  return stringify([columns.map(({ heading }) => heading), ...rows], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n;\t]/,
    escape_formulas: true,
    // A negative number is no formula.
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
