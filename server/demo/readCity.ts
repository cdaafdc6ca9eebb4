import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { parse as parseCsv } from 'csv-parse/sync';
import { z } from 'zod';
import { roadsOf } from './streets.ts';
import type { Shop, Town } from './town.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const NEEDED_COLUMNS = ['street', 'postcode', 'lat', 'lng'];
const OTHER_NAMES: Record<string, string> = {
  latitude: 'lat',
  longitude: 'lng',
  lon: 'lng',
  postal_code: 'postcode',
};

const position = z.array(z.number()).min(2);
const basemap = z.object({
  attribution: z.string().default(''),
  features: z.array(
    z.object({
      type: z.literal('Feature'),
      properties: z.object({ layer: z.string(), class: z.string().nullish(), name: z.string().nullish() }),
      geometry: z.discriminatedUnion('type', [
        z.object({ type: z.literal('Point'), coordinates: position }),
        z.object({ type: z.literal('LineString'), coordinates: z.array(position) }),
        z.object({
          type: z.literal(['Polygon', 'MultiLineString']),
          coordinates: z.array(z.array(position)),
        }),
        z.object({ type: z.literal('MultiPolygon'), coordinates: z.array(z.array(z.array(position))) }),
      ]),
    }),
  ),
});

/** Reads one file of the folder, and names it in whatever goes wrong. */
async function readPart<T>(folder: string, name: string, read: (text: string) => T): Promise<T> {
  const path = join(folder, name);
  try {
    return read(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new Error(
        `There is no ${path}. A city's folder holds addresses.csv, shops.csv and basemap.geojson.`,
      );
    throw new Error(`${path}: ${message.replace(/\s+/g, ' ')}`);
  }
}

function columnName(cell: string): string {
  const name = cell
    .replaceAll('"', '')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
  return OTHER_NAMES[name] ?? name;
}

/** The header is the first line that names the needed columns, so a title above it is passed over. */
function findHeader(text: string): { delimiter: string; columns: string[]; from_line: number } {
  for (const [index, line] of text.split(/\r\n|\r|\n/, 50).entries()) {
    for (const delimiter of SEPARATORS) {
      const columns = line.split(delimiter).map(columnName);
      if (NEEDED_COLUMNS.every((name) => columns.includes(name)))
        return { delimiter, columns, from_line: index + 2 };
    }
  }
  throw new Error(`no header row names the columns ${NEEDED_COLUMNS.join(', ')}`);
}

function readRow(row: Record<string, string>, line: number): Shop & { city: string } {
  const cell = (name: string): string => row[name]?.replace(/\s+/g, ' ').trim() ?? '';
  function degrees(name: string, limit: number): number {
    const value = Number(cell(name).replace(',', '.').replace('−', '-') || Number.NaN);
    if (Math.abs(value) <= limit) return value;
    throw new Error(`line ${line}: ${name} is "${cell(name)}", not a number from -${limit} to ${limit}`);
  }
  const location = { lat: degrees('lat', 90), lng: degrees('lng', 180) };
  const empty = ['street', 'postcode'].find((name) => !cell(name));
  if (empty) throw new Error(`line ${line}: ${empty} is empty`);
  return {
    address_line_1: `${cell('house_number')} ${cell('street')}`.trim(),
    postal_code: cell('postcode').toUpperCase(),
    location,
    kind: cell('kind').toLowerCase(),
    city: cell('city'),
  };
}

function readPlaces(text: string): (Shop & { city: string })[] {
  const rows = parseCsv<{ record: Record<string, string>; info: { lines: number } }>(text, {
    ...findHeader(text),
    record_delimiter: ['\r\n', '\n', '\r'],
    info: true,
    trim: true,
    relax_column_count_less: true,
    skip_records_with_empty_values: true,
  });
  if (rows.length === 0) throw new Error('there are no rows below the header');
  return rows.map(({ record, info }) => readRow(record, info.lines));
}

function readBasemap(text: string): Pick<Town, 'shapes' | 'attribution'> {
  const { data, error } = basemap.safeParse(JSON.parse(text));
  if (!data) throw new Error(`${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
  if (roadsOf(data.features).length === 0) throw new Error('no LineString has the layer "road"');
  return { shapes: data.features, attribution: data.attribution };
}

function commonest(names: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const name of names.filter(Boolean)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export async function readCity(folder: string): Promise<Town> {
  const addresses = await readPart(folder, 'addresses.csv', readPlaces);
  const mapFile = (await readdir(folder)).sort().find((name) => name.endsWith('.osm.pbf'));
  return {
    readMap: mapFile ? () => createReadStream(join(folder, mapFile)) : undefined,
    name: commonest(addresses.map(({ city }) => city)) ?? basename(resolve(folder)),
    addresses: addresses.map(({ kind: _kind, city: _city, ...address }) => address),
    shops: (await readPart(folder, 'shops.csv', readPlaces)).map(({ city: _city, ...shop }) => shop),
    ...(await readPart(folder, 'basemap.geojson', readBasemap)),
  };
}
