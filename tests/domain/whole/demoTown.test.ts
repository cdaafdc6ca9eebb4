import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { metresBetween } from '../../../domain/geo/points.ts';
import { generateTown } from '../../../server/demo/generateTown.ts';
import { readCity } from '../../../server/demo/readCity.ts';
import { advance, streetFinder } from '../../../server/demo/streets.ts';

const road = (coordinates, kind = 'residential') => ({
  type: 'Feature',
  properties: { layer: 'road', class: kind },
  geometry: { type: 'LineString', coordinates },
});
const HEADER = 'house_number,street,postcode,city,lat,lng';
const ADDRESSES = `${HEADER}\n2,Mill Lane,AB1 2CD,Tidford,51.5,-3.01\n,Quay,AB1 3EF,Tidford,51.501,-3.02\n`;
const FILES = {
  'addresses.csv': ADDRESSES,
  'shops.csv': `kind,${HEADER}\nbakery,1,Quay,AB1 3EF,Tidford,51.501,-3.021\n`,
  'basemap.geojson': JSON.stringify({
    attribution: '© Mappers',
    features: [
      road([
        [-3.02, 51.5],
        [-3.01, 51.5],
      ]),
    ],
  }),
};

function folderWith(changes = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'waybill-city-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries({ ...FILES, ...changes }))
    if (text !== null) writeFileSync(join(folder, name), text);
  return folder;
}

describe('a city folder', () => {
  test.each([
    ['as it is', ADDRESSES],
    ['with a byte order mark and CRLF', `\uFEFF${ADDRESSES.replaceAll('\n', '\r\n')}`],
    ['with semicolons and decimal commas', ADDRESSES.replaceAll(',', ';').replaceAll('.', ',')],
    ['with tabs', ADDRESSES.replaceAll(',', '\t')],
    ['under a title, with empty rows', `Addresses, June\n\n${ADDRESSES.replaceAll('\n', '\n,,,,,\n\n')}`],
    [
      'with typed headers',
      ADDRESSES.replace(HEADER, 'House Number, Street,POSTCODE,City,Latitude,Longitude'),
    ],
  ])('is read %s', async (_how, text) => {
    expect(await readCity(folderWith({ 'addresses.csv': text }))).toMatchObject({
      name: 'Tidford',
      attribution: '© Mappers',
      addresses: [
        { address_line_1: '2 Mill Lane', postal_code: 'AB1 2CD', location: { lat: 51.5, lng: -3.01 } },
        { address_line_1: 'Quay', postal_code: 'AB1 3EF', location: { lat: 51.501, lng: -3.02 } },
      ],
      shops: [{ kind: 'bakery', address_line_1: '1 Quay' }],
    });
  });

  test.each([
    ['shops.csv', null, /^There is no .*shops\.csv\./],
    ['shops.csv', '', /shops\.csv: no header row names the columns street, postcode, lat, lng$/],
    ['addresses.csv', HEADER, /addresses\.csv: there are no rows below the header$/],
    [
      'addresses.csv',
      ADDRESSES.replace('51.501', '151'),
      /addresses\.csv: line 3: lat is "151", not a number/,
    ],
    ['addresses.csv', ADDRESSES.replace('-3.01', ''), /line 2: lng is "", not a number/],
    ['addresses.csv', ADDRESSES.replace('Quay', ''), /line 3: street is empty$/],
    ['basemap.geojson', '{\n"features": [\n', /^[^\n]*basemap\.geojson: [^\n]*JSON[^\n]*$/],
    ['basemap.geojson', '{"features": []}', /no LineString has the layer "road"$/],
    [
      'basemap.geojson',
      JSON.stringify({ features: [road([1, 2])] }),
      /features\.0\.geometry\.coordinates\.0: /,
    ],
  ])('with a bad %s is refused in one line (%#)', async (name, text, message) => {
    await expect(readCity(folderWith({ [name]: text }))).rejects.toThrow(message);
  });
});

describe('the streets', () => {
  test('meet where they cross, and a motorway is no short cut', () => {
    const [west, north] = [
      { lat: 0, lng: -0.01 },
      { lat: 0.01, lng: 0 },
    ];
    const shapes = [
      road([
        [-0.01, 0],
        [0.01, 0],
      ]),
      road([
        [0, -0.01],
        [0, 0.01],
      ]),
      road(
        [
          [-0.01, 0],
          [0, 0.01],
        ],
        'motorway',
      ),
    ];
    const way = streetFinder(shapes)(west, north);
    expect(way.every(({ lat, lng }) => Math.min(Math.abs(lat), Math.abs(lng)) < 1e-9)).toBe(true);
    expect(metresBetween(advance(west, way, 1112), { lat: 0, lng: 0 })).toBeLessThan(25);
    expect(advance(way[0], way, 5000)).toEqual(north);
  });

  test('of the generated town, which is always the same, lead to its doors', () => {
    const town = generateTown();
    expect(JSON.stringify(generateTown())).toBe(JSON.stringify(town));
    const findWay = streetFinder(town.shapes);
    for (const { location } of town.addresses.filter((_, index) => index % 50 === 0)) {
      const way = findWay(town.shops[0].location, location);
      expect(Math.max(...way.slice(1).map((point, index) => metresBetween(way[index], point)))).toBeLessThan(
        45,
      );
    }
  });
});
