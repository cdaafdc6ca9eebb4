import * as z from 'zod';
import type { RecordKind } from '../../../../../domain/booking/importFile.ts';
import type { City } from '../../../../../domain/entities/city.ts';
import { isArchivable } from '../../../../../domain/entities/entity.ts';
import { isExact, type WrittenAddress } from '../../../../../domain/orders/placement.ts';
import { localDay } from '../../../../../domain/time/localTime.ts';
import { untyped } from '../../../../db/expressions.ts';
import { placeOne } from '../../../geo/addresses/placerFor.ts';
import { loadedMapOf } from '../../../geo/maps/loadedMaps.ts';
import { inScope } from '../../../platform/records/scope.ts';
import { invalid, Refusal } from '../../../platform/refusals/refusal.ts';
import { parse } from '../../../platform/refusals/validation.ts';
import { plain } from '../../../platform/tables/header.ts';
import { paced } from '../../../platform/work/stoppable.ts';
import type { Reading } from '../../../platform/work/work.ts';
import { mapNamesOf } from '../read/addresses/mapNames.ts';
import type { Faults, Fields } from '../read/Row.ts';
import { readRecordsInThread } from '../read/readInThread.ts';
import type { RecordRow } from '../read/readRecords.ts';
import { hasFaults, type ReadFile } from '../read/sheet.ts';
import type { SentFile } from '../sentFile.ts';
import { cellOf, KINDS, type Referred } from './kinds.ts';
import { type Directory, directoryOf } from './names.ts';

export interface ReferringRow extends RecordRow {
  referred?: Referred;
}

export interface OpenedRecords {
  kind: RecordKind;
  city: City;
  file: ReadFile<ReferringRow>;
}

export const isReady = (row: ReferringRow): boolean => !row.skip && !row.known && !hasFaults(row);

export const byCell = (kind: RecordKind, faults: Faults): Faults =>
  Object.fromEntries(Object.entries(faults).map(([field, fault]) => [cellOf(kind, field), fault]));

/** With none named, the only one. */
async function cityOf({ db, actor }: Reading, id: number | undefined): Promise<City> {
  const [city, second] = await db
    .selectFrom('cities')
    .selectAll()
    .where((row) => row.and(id ? { id } : {}))
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'cities'))
    .limit(2)
    .execute();
  if (!city || second) throw invalid({ city_id: id ? 'no_such_record' : 'required' });
  return city;
}

const identityOf = (kind: RecordKind, record: Fields): string =>
  KINDS[kind].identity
    .map((field) => [field, String(record[field] ?? '')] as const)
    // Dots and hyphens tell two emails apart, and two houses.
    .map(([field, text]) =>
      field === 'email' || field === 'address_line_1' ? text.toLowerCase() : plain(text),
    )
    .join('\n');

/** The identities and the prints of the records that the reader has. */
async function storedOf({ db, actor }: Reading, kind: RecordKind, city: City): Promise<Set<unknown>> {
  const { rules, identity, fixed } = KINDS[kind];
  const stored = await untyped(db)
    .selectFrom(rules.entity.name)
    .select([...identity, 'import_print'])
    // Each city may have its own company of a name.
    .where((row) => row.and(kind === 'companies' ? { city_id: city.id } : { ...fixed }))
    .$if(isArchivable(rules.entity), (query) => query.where('archived_at', 'is', null))
    .where(inScope(actor, rules.entity.name))
    .execute();
  return new Set(stored.flatMap((record) => [identityOf(kind, record), record.import_print]));
}

/** A site cannot do without a pin. One that is only near is held for a look. */
async function pinned(
  reading: Reading,
  city: City,
  row: ReferringRow,
  isAccepted: boolean,
): Promise<ReferringRow> {
  const { address_line_1, postal_code } = row.values as WrittenAddress;
  const placement = await placeOne(reading, { city_id: city.id }, { address_line_1, postal_code });
  if (!placement.location) return { ...row, faults: { location: 'site_unplaced' } };
  const placed = { ...row, values: { ...row.values, location: placement.location } };
  return isExact(placement) || isAccepted
    ? placed
    : { ...placed, held: true, faults: { location: 'site_only_near' } };
}

function faultsOf(step: () => void): Faults {
  try {
    step();
    return {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.fields;
  }
}

/** Makes what finds the records that a row names, and holds the row to its entity's fields. */
function checkerFor(kind: RecordKind, city: City, directory: Directory): (row: RecordRow) => ReferringRow {
  const { rules, refers, fixed } = KINDS[kind];
  const { password: _, password_confirmation: __, location, ...writable } = rules.entity.writable;
  const shape = z.object({ ...writable, ...(location && { location: location.optional() }) });
  return (row) => {
    let referred: Referred = {};
    const unknown = faultsOf(() => {
      referred = refers?.(row.cells, directory, row.values) ?? {};
    });
    const ids = {
      company_id: referred.company?.id,
      place_id: referred.site?.id,
      user_id: referred.driver?.id,
    };
    let values: Fields = { ...row.values, ...fixed, ...ids, city_id: city.id };
    const {
      company_id: _company,
      place_id: _site,
      ...unfit
    } = faultsOf(() => {
      values = Object.fromEntries(
        Object.entries(parse(shape, values)).filter(([, value]) => value !== undefined),
      );
    });
    const faults = { ...byCell(kind, unfit), ...unknown };
    return {
      ...row,
      values,
      referred,
      held: row.held && !hasFaults({ faults }),
      faults: { ...faults, ...row.faults },
    };
  };
}

/** Reads a file by its city's conventions, and marks the rows whose records exist. */
export async function openRecords(
  reading: Reading,
  kind: RecordKind,
  cityId: number | undefined,
  { bytes, choices }: SentFile,
): Promise<OpenedRecords> {
  const city = await cityOf(reading, cityId);
  const { country, time_zone, currency } = city;
  const mapNames = mapNamesOf(loadedMapOf(reading, city.id)?.gazetteer);
  const options = {
    ...choices,
    country,
    time_zone,
    currency,
    mapNames,
    day: localDay(reading.now, time_zone),
  };
  const file = await readRecordsInThread(bytes, kind, options, reading.signal);
  const check = checkerFor(kind, city, await directoryOf(reading, city.id));
  const [stored, firsts, accepted] = [
    await storedOf(reading, kind, city),
    new Map<string, number>(),
    new Set(choices.accepted),
  ];

  async function sort(read: RecordRow): Promise<ReferringRow> {
    if (read.skip) return read;
    const row = { ...check(read), print: `${city.id}.${read.print}` };
    const identity = identityOf(kind, row.values);
    if (stored.has(row.print) || stored.has(identity))
      return { ...row, known: true, held: false, faults: {} };
    if (hasFaults(row)) return row;
    const first = firsts.get(identity);
    if (first)
      return {
        ...row,
        faults: {
          [cellOf(kind, KINDS[kind].identity.find((each) => !each.endsWith('_id')) ?? 'row')]: [
            'same_as_row',
            { row: first },
          ],
        },
      };
    firsts.set(identity, row.row);
    return kind === 'places' && !row.values.location
      ? pinned(reading, city, row, accepted.has(row.row))
      : row;
  }
  const rows: ReferringRow[] = [];
  for await (const read of paced(file.rows, reading.signal)) rows.push(await sort(read));
  return { kind, city, file: { ...file, rows } };
}
