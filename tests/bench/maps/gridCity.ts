import { range } from '../../../domain/collections/lists.ts';
import { pick } from '../../../domain/collections/random.ts';
import { at, OsmFile } from '../../support/osm.ts';

const SYLLABLES =
  'al ben cor dal el fen gar hol is jor kel lin mar nor ost pen quin ros sel tor ul ven wil yar'.split(' ');
const KINDS = ['Road', 'Street', 'Avenue', 'Close', 'Lane', 'Drive'];
const HOUSES_A_STREET = 50;

/** A square city of so many addresses: streets of 200 m and 50 houses, with made-up names, between roads that run north. */
export function gridCity(count, random) {
  const side = Math.round(Math.sqrt(count / HOUSES_A_STREET));
  const file = new OsmFile();
  const streets = [];
  const corner = (column, row) => at(200 * (column - side / 2), 100 * (row - side / 2));
  for (const column of range(0, side))
    file.way(
      range(0, side - 1).map((row) => corner(column, row)),
      { highway: 'tertiary' },
    );
  for (const column of range(0, side - 1)) {
    for (const row of range(0, side - 1)) {
      const word = range(1, pick([2, 3, 3], random))
        .map(() => pick(SYLLABLES, random))
        .join('');
      const name = `${word[0].toUpperCase()}${word.slice(1)} ${pick(KINDS, random)}`;
      const postcode = `G${String.fromCharCode(65 + (column % 26))}${Math.floor(column / 26) + 1} ${row % 10}A${String.fromCharCode(65 + Math.floor(row / 10))}`;
      file.way([corner(column, row), corner(column + 1, row)], { highway: 'residential', name });
      for (const number of range(1, HOUSES_A_STREET))
        file.house(at(4 * number, number % 2 ? 12 : -12, corner(column, row)), name, `${number}`, postcode);
      streets.push({ name, postcode });
    }
  }
  return { file, streets };
}
