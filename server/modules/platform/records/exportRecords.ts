import type { FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { IANAZone } from 'luxon';
import {
  type Entity,
  type Field,
  fieldsOf,
  nameFieldOf,
  storedShape,
  titleOf,
} from '../../../../domain/entities/entity.ts';
import { entityNamed } from '../../../../domain/entities/index.ts';
import type { DistanceUnit, Point } from '../../../../domain/geo/points.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import { labelNameOf } from '../../../../domain/money/pricing.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { isAnyOf, type Row, untyped } from '../../../db/expressions.ts';
import { languageOf, readingFor } from '../routes/route.ts';
import { settingsFor } from '../settings/settingsFor.ts';
import { type SheetFormat, sendSheet } from '../sheets/sendSheet.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { type Cell, soleCurrency, WallClock, withUnit } from '../sheets/sheet.ts';
import { translate } from '../texts/texts.ts';
import type { Reading } from '../work/work.ts';
import { currencyOfRows, inPieces, type Selection } from './inPieces.ts';
import type { ListQuery } from './listQuery.ts';
import { listedRecords } from './listRecords.ts';
import type { RecordSource } from './readRecords.ts';

interface Column {
  heading: string;
  cell: (record: Row) => Cell;
}

interface Wording {
  /** The first of `keys` that has a text, or else `fallback`. */
  text: (keys: string[], fallback: string) => string;
  regionOf: (record: Row) => { time_zone: string; currency: string };
  rateUnit: DistanceUnit;
  /** If all the records are in one. */
  currency: string | undefined;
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
    'driven_vehicle_id',
    'picture_ids',
  ],
];

const QUARTER_HOUR = 900_000;

/** Asking a zone for its offset would take most of an export's time. Clocks change only on a quarter hour. */
const offsets = new LRUCache<string, number>({ max: 10_000 });

function localTime(instant: string, zone: string): WallClock {
  const milliseconds = Date.parse(instant);
  const key = `${zone} ${Math.floor(milliseconds / QUARTER_HOUR)}`;
  const minutes = offsets.get(key) ?? IANAZone.create(zone).offset(milliseconds);
  offsets.set(key, minutes);
  return new WallClock(milliseconds + minutes * 60_000);
}

function columnsOf(
  entity: Entity,
  { name, kind, entry }: Field,
  { text, regionOf, names, rateUnit, currency }: Wording,
): Column[] {
  const heading = text(
    [`resources.${entity.name}.fields.${name}`, `fields.${labelNameOf(name, rateUnit)}`],
    name,
  );
  const choice = (value: string): string =>
    text([`resources.${entity.name}.choices.${value}`, `choices.${value}`, `status.${value}`], value);
  const column = <T>(cell: (value: T, record: Row) => Cell, title = heading): Column => ({
    heading: title,
    cell: (record) => (record[name] === null ? null : cell(record[name] as T, record)),
  });

  const inMajorUnits = (amount: number, record: Row): number =>
    amount / minorUnitsPerMajor(regionOf(record).currency);

  if (entry === 'minutes') return [column<number>((seconds) => seconds / 60, `${heading} (min)`)];
  switch (kind) {
    case 'ref': {
      const nameField = nameFieldOf(name);
      return [column((_id, record) => record[nameField] as Cell)];
    }
    case 'refs':
      return [column<number[]>((ids) => ids.map((id) => names.get(name)?.get(id)).join('; '))];
    case 'choice':
    case 'choices':
      return [column<string | string[]>((value) => [value].flat().map(choice).join('; '))];
    case 'flag':
      return [column((isOn) => text([isOn ? 'common.yes' : 'common.no'], ''))];
    case 'money':
      return [column(inMajorUnits, withUnit(heading, currency))];
    case 'percent':
      return [column<number>((percent) => percent)];
    case 'metres':
      return [column<number>((metres) => metres, `${heading} (m)`)];
    case 'weight':
      return [column<number>((grams) => grams / 1000, `${heading} (kg)`)];
    case 'volume':
      return [column<number>((amount) => amount / 1000, `${heading} (L)`)];
    case 'per_km':
      return [column(inMajorUnits, withUnit(heading, `${currency ?? ''}/km`))];
    case 'instant':
      return [column<string>((instant, record) => localTime(instant, regionOf(record).time_zone))];
    case 'point':
      return (['lat', 'lng'] as const).map((axis) =>
        column<Point>((point) => point[axis], `${heading} (${axis})`),
      );
    default:
      return [column((value) => (typeof value === 'object' ? JSON.stringify(value) : (value as Cell)))];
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

const isAmount = ({ kind }: Field): boolean => kind === 'money' || kind === 'per_km';

async function wordingFor(
  { db }: Reading,
  entity: Entity,
  listed: Selection,
  language: Language,
): Promise<Wording> {
  const cities = await db
    .selectFrom('cities')
    .select(['id', 'time_zone', 'currency'])
    .orderBy('id')
    .execute();
  const texts = new Map<string, string>();
  return {
    text: (keys, fallback) => {
      const [key = ''] = keys;
      const text =
        texts.get(key) ?? keys.reduceRight((_, each) => translate(language, each, { _ }), fallback);
      texts.set(key, text);
      return text;
    },
    regionOf: (record) => {
      const city =
        cities.find((each) => each.id === record[entity.name === 'cities' ? 'id' : 'city_id']) ?? cities[0];
      return {
        time_zone: city?.time_zone ?? 'UTC',
        currency: String(record.currency ?? city?.currency ?? 'GBP'),
      };
    },
    rateUnit: (await settingsFor({ db })).rate_distance_unit,
    currency: 'currency' in storedShape(entity) ? await currencyOfRows(listed) : soleCurrency(cities),
    names: new Map(),
  };
}

async function sheetOf(
  reading: Reading,
  source: RecordSource,
  list: ListQuery,
  language: Language,
): Promise<Sheet> {
  const { entity } = source;
  const listed = await listedRecords(reading, source, list);
  const pieces = await inPieces(reading, listed);
  const { id, created_at, updated_at, ...own } = storedShape(entity);
  const fields = fieldsOf({ id, ...own, created_at, updated_at } as typeof own).filter(
    ({ name }) => !LEFT_OUT.includes(name),
  );
  const wording = await wordingFor(reading, entity, listed, language);
  const columns = fields.flatMap((field) => columnsOf(entity, field, wording));
  if (!wording.currency && fields.some(isAmount) && !('currency' in own))
    columns.push({
      heading: translate(language, 'fields.currency'),
      cell: (record) => wording.regionOf(record).currency,
    });

  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const records of pieces) {
      for (const [name, names] of await referredNames(reading, fields, records))
        wording.names.set(name, names);
      yield records.map((record) => columns.map(({ cell }) => cell(record)));
    }
  }
  return { headings: columns.map(({ heading }) => heading), batches: batches() };
}

/** Streams every record that a list's filter matches, for people: names and labels, amounts in major units, local times. */
export function sendRecords(
  reply: FastifyReply,
  source: RecordSource,
  list: ListQuery & { format: SheetFormat },
  fileName = source.entity.name,
): Promise<FastifyReply> {
  const { request } = reply;
  return sendSheet(reply, fileName, list.format, () =>
    sheetOf(readingFor(request), source, list, languageOf(request)),
  );
}
