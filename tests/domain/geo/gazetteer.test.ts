import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { metresBetween } from '../../../domain/geo/points.ts';
import { buildGazetteer } from '../../../server/modules/geo/gazetteer/buildGazetteer.ts';
import { findAddress } from '../../../server/modules/geo/gazetteer/findAddress.ts';
import { suggestFromMap } from '../../../server/modules/geo/gazetteer/suggest.ts';
import { readMap } from '../../../server/modules/geo/osm/readMap.ts';
import { CENTRE } from '../../support/firm.ts';
import { at, houseAt, OsmFile, postcodeAt, riverby } from '../../support/osm.ts';

async function indexOf(file, country = 'GB') {
  const folder = mkdtempSync(join(tmpdir(), 'waybill-osm-'));
  writeFileSync(join(folder, 'map'), file.bytes());
  const { contents } = await readMap(join(folder, 'map'), CENTRE, () => {});
  rmSync(folder, { recursive: true });
  return buildGazetteer(contents, CENTRE, country);
}

const SPOTS = {
  lettered: at(-185, -445),
  namesake: at(9000, 0),
  hospital: at(700, 100),
  range: at(1100, 0),
  related: at(1100, 200),
  courtyard: at(1100, 400),
  unit: at(1100, 600),
  cottage: at(-1100, 0),
};

function grownRiverby() {
  const file = riverby();
  file.house(SPOTS.lettered, 'Mill Lane', '55b', postcodeAt('Mill Lane', 55));
  file.house(SPOTS.namesake, 'Station Road', '12', 'HV2 3CD', { 'addr:city': 'Hillview' });
  file.house(at(9000, 200), 'Station Road', '300', 'HV2 3CD', { 'addr:city': 'Hillview' });
  file.way([at(9000, 3000), at(9000, 3200)], { highway: 'residential', name: 'Kiln Drive' });
  file.node(at(9000, 1000), { place: 'town', name: 'Hillview' });
  file.building(SPOTS.hospital, { amenity: 'hospital', name: 'Saint Luke’s Infirmary' });
  for (const north of [-500, 500]) file.node(at(610, north), { shop: 'supermarket', name: 'Basket Foods' });
  file.building(SPOTS.range, { 'addr:street': 'Wharf Parade', 'addr:housenumber': '10-14' });
  const house = file.building(SPOTS.related, { 'addr:housenumber': '1;3' });
  file.relation([{ type: 'way', ref: house, role: 'house' }], {
    type: 'associatedStreet',
    name: 'Tannery Yard',
  });
  const tags = {
    type: 'multipolygon',
    building: 'yes',
    'addr:place': 'Abbey Green',
    'addr:housenumber': '2',
  };
  file.relation([{ type: 'way', ref: file.building(SPOTS.courtyard), role: 'outer' }], tags);
  file.house(SPOTS.unit, 'Forge Industrial Estate', 'Unit 7');
  file.building(SPOTS.cottage, { 'addr:housename': 'Larch Cottage', 'addr:street': 'Quarry Road' });
  file.house(at(0, 70_000), 'Faraway Road', '1');
  return file;
}

const town = await indexOf(grownRiverby());
const find = (text, gazetteer = town) => {
  const [address_line_1, postal_code] = text.split('|');
  return findAddress(gazetteer, { address_line_1, postal_code });
};
const doubtsOf = ({ warnings }) => warnings.filter((warning) => warning !== 'postcode_missing');

function expectAt(text, point, doubts = [], gazetteer = town) {
  const found = find(text, gazetteer);
  expect([found.location && metresBetween(found.location, point) < 1, doubtsOf(found)]).toEqual([
    true,
    doubts,
  ]);
}

describe('an address is found as people write it', () => {
  test.each([
    '12 Ferry Road|RB1 5AA',
    '12 FERRY RD.|rb15aa',
    'ferry road 12',
    '12, Ferry Road',
    'No. 12 Ferry Road',
    '12 FerryRoad',
    '12 Ferry',
    'Flat 3, 12 Ferry Road',
    'Flat 3b 12 Ferry Rd',
    '2nd floor 12 Ferry Road',
    '3/12 Ferry Road',
    '12 Ferry Road Apt 4',
    '12 Ferry Road #4',
    '12 Ferry Road (ring twice)',
    '12 Ferry Road, rear door',
    'Cara Jones, Acme Ltd, 12 Ferry Road',
    '12 Ferry Road, Riverby, RB1 5AA',
    '12 ferry road riverby rb15aa',
    '12 Ferry Road\nRiverby\nRivershire\nUnited Kingdom',
    '12 Ferry Road, Rivreby',
    '12 Ferry Road|RB1',
  ])('%j', (text) => expectAt(text, houseAt('Ferry Road', 12)));

  test.each([
    ["7 St. Mary's Ave", houseAt('Saint Mary’s Avenue', 7)],
    ['7 saint marys avenue', houseAt('Saint Mary’s Avenue', 7)],
    ...['Müllerstr. 9', 'Muellerstrasse 9', 'MULLER STR 9', '9 Müllerstrase'].map((text) => [
      text,
      houseAt('Müllerstraße', 9),
    ]),
    ...['55b Mill Lane', '55 B Mill Ln', 'Mill Lane 55 b', '55-b Mill Lane'].map((text) => [
      text,
      SPOTS.lettered,
    ]),
    ['Mill Lane 57 A 12', houseAt('Mill Lane', 57)],
    ...['10-14 Wharf Parade', '12 Wharf Pde'].map((text) => [text, SPOTS.range]),
    ['3 Tannery Yard', SPOTS.related],
    ['2 Abbey Green', SPOTS.courtyard],
    ['Unit 7, Forge Ind Est', SPOTS.unit],
    ['Larch Cottage, Quarry Road', SPOTS.cottage],
    ...['St Lukes Infirmary', 'Saint Luke’s Infirmary, Kiln Drive, Riverby'].map((text) => [
      text,
      SPOTS.hospital,
    ]),
  ])('%j', (text, point) => expectAt(text, point));

  test('with any one slip in its street’s name', () => {
    const slip = fc.record({
      street: fc.constantFrom('Ferry Road', 'Orchard Close', 'Beacon Way', 'Chapel Street', 'Müllerstraße'),
      place: fc.nat(),
      letter: fc.constantFrom(...'bfhjmquxz'),
      kind: fc.constantFrom('drop', 'add', 'change', 'swap'),
    });
    fc.assert(
      fc.property(slip, ({ street, place, letter, kind }) => {
        const places = [...street].flatMap((_, index) =>
          /^\S\S$/.test(street.slice(index, index + 2)) ? index : [],
        );
        const index = places[place % places.length];
        const [own, next] = street.slice(index);
        const slipped = { drop: next, add: own + letter + next, change: letter + next, swap: next + own }[
          kind
        ];
        expectAt(`30 ${street.slice(0, index)}${slipped}${street.slice(index + 2)}`, houseAt(street, 30));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each([
    [
      'US',
      'North Charles Street',
      '1200',
      '21201',
      ['1200 N Charles St, Baltimore 21201-1234', '1200 Charles Street N', '1200 charles st'],
    ],
    ['US', 'East 33rd Street', '40', '21218', ['40 E 33 St', '40 E. 33rd St. Apt 2']],
    [
      'FI',
      'Yrjönkatu',
      '29',
      '00100',
      ['Yrjonkatu 29 as 4, FI-00100', 'Yrjönk. 29|100', '00100, Yrjönkatu 29'],
    ],
    [
      'DE',
      'Karl-Marx-Platz',
      '5',
      '04109',
      ['Karl Marx Pl. 5, 2. OG links', 'karlmarxplatz 5, D-04109, Deutschland'],
    ],
    [
      'FR',
      'Boulevard de la Liberté',
      '8 bis',
      '59000',
      ['8bis bd liberte', '8 bis, Bd de la Liberté, 59000'],
    ],
    ['ES', 'Calle de Alcalá', '42', '28014', ['C/ Alcala, 42, 3º B', 'Calle Alcalá nº 42']],
    ['NL', 'Kerkstraat', '14', '1017 GM', ['Kerkstr 14, 1017GM', 'kerkstraat 14-2|1017 gm']],
    ['BR', 'Rua São Bento', '300', '01010-000', ['R. Sao Bento, 300, apto 12, 01010-000']],
  ])('in %s, on %s', async (country, street, number, postcode, texts) => {
    const file = new OsmFile();
    file.way([CENTRE, at(0, 100)], { highway: 'residential', name: street });
    file.house(at(10, 50), street, number, postcode, { 'addr:city': 'Baltimore' });
    const gazetteer = await indexOf(file, country);
    for (const text of texts) expectAt(text, at(10, 50), [], gazetteer);
  });
});

test.each([
  ['45 Ferry Road', houseAt('Ferry Road', 45), []],
  ['44 Ferry Road|RB1 5AA', houseAt('Ferry Road', 44), []],
  ['12c Ferry Road', houseAt('Ferry Road', 12), []],
  ['998 Ferry Road', houseAt('Ferry Road', 200), []],
  ['3 Unmapped Mews|RB1 5AB', at(200, -245), []],
  ['Town Bridge', at(-200, 1000), ['not_enough_information']],
])('%j is placed as near as can be, and marked imprecise', (text, point, more) =>
  expectAt(text, point, [...more, 'coordinates_imprecise']),
);

test('a house under a neighbouring postcode is placed, with the map’s postcode on offer', () => {
  expect(find('12 Ferry Road|RB1 5AB')).toMatchObject({
    location: houseAt('Ferry Road', 12),
    postal_code: 'RB1 5AA',
    warnings: ['postcode_conflict'],
  });
});

describe('a wrong pin is worse than none', () => {
  test.each([
    ['12 Station Road', 'coordinates_unresolved'],
    ['12 Kiln Drive', 'coordinates_unresolved'],
    ['Basket Foods', 'coordinates_unresolved'],
    ['12 Ferry Road|HV2 3CD', 'coordinates_unresolved'],
    ['12 Ferry Road, Othertown', 'coordinates_unresolved'],
    ['12 Ferry Road, Hillview', 'address_not_found'],
    ['12 Ferry Road|ZZ9 9ZZ', 'address_not_found'],
    ['12 Ferry Close', 'address_not_found'],
    ['12 Orchard Ct', 'address_not_found'],
    ['12 New Ferry Road', 'address_not_found'],
    ['5 Unknown Street, Riverby', 'address_not_found'],
    ['Larch Cottage, Beacon Way, Hillview', 'address_not_found'],
    ['1 Faraway Road', 'address_not_found'],
    ['', 'address_not_found'],
  ])('%j gets no pin', (text, warning) => {
    expect(find(text)).toMatchObject({ location: null, warnings: expect.arrayContaining([warning]) });
  });

  test.each([
    ['12 Station Road, Hillview', SPOTS.namesake],
    ['12 Station Road|HV2 3CD', SPOTS.namesake],
    ['12 Station Road, Riverby', houseAt('Station Road', 12)],
    ['12 Kiln Drive|RB1 8AA', houseAt('Kiln Drive', 12)],
  ])('%j says which is meant', (text, point) => expectAt(text, point));
});

test.each([
  ['12 fer', ['12 Ferry Road, Riverby, RB1 5AA']],
  ['12 stat', ['12 Station Road, Riverby, RB1 7AA', '12 Station Road, Hillview, HV2 3CD']],
  ['12 station road hill', ['12 Station Road, Hillview, HV2 3CD']],
  ['orch', ['Orchard Close, Riverby']],
  ['st luk', ['Saint Luke’s Infirmary, Riverby']],
  ['55 mill', ['55 Mill Lane, Riverby, RB1 4AB', '55b Mill Lane, Riverby, RB1 4AB']],
  ['ferry road 19', ['19 Ferry Road, Riverby, RB1 5AA', '190 Ferry Road, Riverby, RB1 5AE']],
  ['45 ferry', ['45 Ferry Road, Riverby']],
  ['Flat 2, 12 Frery Road', ['12 Ferry Road, Riverby, RB1 5AA']],
  ['rb1 5', ['RB1 5AA', 'RB1 5AB']],
  ['HV2 3CD', ['12 Station Road, Hillview, HV2 3CD', '300 Station Road, Hillview, HV2 3CD']],
  ['zzz', []],
])('typing %j suggests %j first', (text, first) => {
  const lines = suggestFromMap(town, text, 8).map((each) =>
    [each.address_line_1, each.locality, each.postal_code].filter(Boolean).join(', '),
  );
  expect(lines.slice(0, 2)).toEqual(first);
});

test('any text at all is answered', () => {
  const word = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom(
      '12',
      'Ferry',
      'Road',
      'flat',
      ',',
      '#',
      '-',
      '/',
      'RB1',
      '5AA',
      'constructor',
      '(',
      '9'.repeat(30),
    ),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 12 }), (words) => {
      const text = words.join(' ');
      const { location, warnings } = findAddress(town, { address_line_1: text });
      expect(location ? Number.isFinite(location.lat + location.lng) : warnings.length > 0).toBe(true);
      expect(suggestFromMap(town, text, 8).length).toBeLessThanOrEqual(8);
    }),
    { seed: 1, numRuns: 500 },
  );
});
