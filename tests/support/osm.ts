// Writes small `.osm.pbf` files, and one town to try roads and addresses on.
import { range } from '../../domain/collections/lists.ts';
import { OsmWriter } from '../../server/demo/OsmWriter.ts';
import { CENTRE } from './firm.ts';

/** So many metres east and north of the tests' usual centre. */
export const at = (east, north, from = CENTRE) => ({
  lat: Number((from.lat + north / 111_195).toFixed(7)),
  lng: Number((from.lng + east / 111_195 / Math.cos((from.lat * Math.PI) / 180)).toFixed(7)),
});

export class OsmFile extends OsmWriter {
  building(middle, tags) {
    const corners = [
      [-5, -5],
      [5, -5],
      [5, 5],
      [-5, 5],
      [-5, -5],
    ].map(([east, north]) => at(east, north, middle));
    return this.way(corners, tags && { building: 'yes', ...tags });
  }
}

/** From west to east, 200 m apart. The river runs where a sixth would. */
const STREETS = [
  'Quarry Road',
  'Saint Mary’s Avenue',
  'Müllerstraße',
  'Chapel Street',
  'Mill Lane',
  'Ferry Road',
  'Orchard Close',
  'Station Road',
  'Kiln Drive',
  'Beacon Way',
];

const eastOf = (street) => 200 * (STREETS.indexOf(street) - (STREETS.indexOf(street) < 5 ? 5 : 4));

/** Where a house of Riverby stands: odd numbers to the west of their street, 20 m from each to the next. */
export function houseAt(street, number) {
  return at(eastOf(street) + (number % 2 ? -15 : 15), number * 10 - 1000);
}

export const postcodeAt = (street, number) =>
  `RB1 ${STREETS.indexOf(street)}A${'ABDE'[Math.floor((number - 1) / 50)]}`;

/**
 * Two grids of streets, 2 km from south to north, with a river between them. Vans cross only at the north end.
 * Bicycles can cross in the middle too, and walkers at the south end as well. Numbers 41 to 49 are not mapped.
 */
export function riverby() {
  const file = new OsmFile();
  const northings = range(-5, 5).map((step) => step * 200);
  for (const name of STREETS) {
    file.way(
      northings.map((north) => at(eastOf(name), north)),
      { highway: 'residential', name },
    );
    for (const number of range(1, 200).filter((each) => each < 41 || each > 49))
      file.house(houseAt(name, number), name, `${number}`, postcodeAt(name, number), {
        'addr:city': 'Riverby',
      });
  }
  for (const north of northings)
    for (const side of [-1, 1])
      file.way(
        range(1, 5).map((step) => at(side * step * 200, north)),
        { highway: 'residential' },
      );
  const bridge = (north, tags) => file.way([at(-200, north), at(200, north)], { bridge: 'yes', ...tags });
  bridge(1000, { highway: 'tertiary', name: 'Town Bridge' });
  bridge(0, { highway: 'cycleway', foot: 'designated' });
  bridge(-1000, { highway: 'footway', bicycle: 'no' });
  file.node(CENTRE, { place: 'town', name: 'Riverby' });
  return file;
}
