import { pick } from '../../../domain/collections/random.ts';
import { joinAddress } from '../../../domain/orders/addresses.ts';
import { mapNamesOf } from '../../../server/modules/booking/import/read/addresses/mapNames.ts';
import { readAddress } from '../../../server/modules/booking/import/read/addresses.ts';
import { buildGazetteer } from '../../../server/modules/geo/gazetteer/buildGazetteer.ts';
import { readMap } from '../../../server/modules/geo/osm/readMap.ts';
import { percent } from './serveTown.ts';
import { mappedAddresses, townsIn } from './towns.ts';

const TRIES = 3000;
const FLATS = { GB: ['Flat 2', 'Unit 1204'], FI: ['as 12', 'B 14'], US: ['Apt 1204', 'Suite 21201', '#7'] };
const AFTER_STREET = {
  GB: (town, postcode) => [town, postcode],
  FI: (town, postcode) => [[postcode, town].filter(Boolean).join(' ')],
  US: (town, postcode) => [town, ['MD', postcode].filter(Boolean).join(' ')],
};
const bare = (text = '') => text.toLowerCase().replace(/[ ,]/g, '');

/** A third have a flat, a third no postcode, a third no commas, and a fifth no capitals. */
function writeInOneCell(address, { name, country }, random) {
  const flat = random() < 1 / 3 && pick(FLATS[country], random);
  const postcode = random() < 2 / 3 ? address.postcode : undefined;
  const street = [joinAddress(address, country), flat].filter(Boolean);
  const parts = [...street, ...AFTER_STREET[country](name, postcode)].filter(Boolean);
  const cell = parts.join(random() < 1 / 3 ? ' ' : ', ');
  return { cell: random() < 1 / 5 ? cell.toLowerCase() : cell, street: street.join(), postcode };
}

function tally(cells, country, names) {
  const counts = { postcode_right: 0, postcode_invented: 0, first_line_right: 0, street_cut_unsaid: 0 };
  for (const { cell, street, postcode } of cells) {
    let isGuess = false;
    const read = readAddress({ address_line_1: cell }, country, { names, onGuess: () => (isGuess = true) });
    if (bare(read.postal_code) === bare(postcode)) counts.postcode_right++;
    else if (read.postal_code) counts.postcode_invented++;
    if (bare(read.address_line_1) === bare(street)) counts.first_line_right++;
    else if (!bare(read.address_line_1).includes(bare(street)) && !isGuess) counts.street_cut_unsaid++;
  }
  return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, percent(count / TRIES)]));
}

/** The towns' own addresses, each written in one cell of a file. */
export async function cells(folder, random) {
  const rows = {};
  for (const town of townsIn(folder)) {
    const all = await mappedAddresses(town.file);
    const written = Array.from({ length: TRIES }, () => writeInOneCell(pick(all, random), town, random));
    const { contents } = await readMap(town.file, town.location, () => {});
    const names = mapNamesOf(buildGazetteer(contents, town.location, town.country));
    rows[town.name] = tally(written, town.country);
    rows[`${town.name}, with its map`] = tally(written, town.country, names);
  }
  return rows;
}
