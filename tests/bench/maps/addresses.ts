import { sql } from 'kysely';
import { chunksOf, groupBy, range } from '../../../domain/collections/lists.ts';
import { pick } from '../../../domain/collections/random.ts';
import { metresBetween } from '../../../domain/geo/points.ts';
import { storeEntries } from '../../../server/modules/geo/addresses/book.ts';
import { reading } from '../../../server/modules/platform/work/work.ts';
import { CENTRE } from '../../support/firm.ts';
import { percentile } from '../support/bigCity.ts';
import { serveBuilt } from '../support/serveBuilt.ts';
import { gridCity } from './gridCity.ts';
import { giveMap, percent, serveTown, timed } from './serveTown.ts';
import { mappedAddresses, townsIn } from './towns.ts';
import { typeCarelessly } from './typeCarelessly.ts';

const TRIES = 3000;

async function tryTown(town, { admin, firm }, random) {
  await giveMap(admin, firm.city, town.file);
  const all = await mappedAddresses(town.file);
  // Each shop in a building has its address, so the nearest entry of an address is the one that counts.
  const keyOf = ({ number, street }) => `${number} ${street}`;
  const entries = groupBy(all, keyOf);
  const tally = { within_50_m: 0, no_pin: 0, over_250_m_unwarned: 0 };
  for (const _ of range(1, TRIES)) {
    const address = pick(all, random);
    const { address_line_1: street, postal_code } = typeCarelessly(address, town, random);
    const query = new URLSearchParams({ city_id: firm.city.id, street, postal_code: postal_code ?? '' });
    const { location, warnings } = await admin.get(`/search/address?${query}`);
    const metres =
      location &&
      Math.min(...entries.get(keyOf(address)).map((each) => metresBetween(each.location, location)));
    if (!location) tally.no_pin++;
    else if (metres <= 50) tally.within_50_m++;
    else if (metres > 250 && warnings.every((warning) => warning === 'postcode_missing'))
      tally.over_250_m_unwarned++;
  }
  return Object.fromEntries(Object.entries(tally).map(([name, count]) => [name, percent(count / TRIES)]));
}

export async function addresses(folder, random) {
  const rows = {};
  for (const town of townsIn(folder))
    rows[town.name] = await serveTown(town, (server) => tryTown(town, server, random));
  return rows;
}

/** Each key of 150 addresses as they are typed, number first, number last, or by postcode. */
async function timeTyping({ admin, firm }, streets, random) {
  const waits = [];
  let found = 0;
  for (const _ of range(1, 150)) {
    const [{ name, postcode }, number] = [pick(streets, random), 1 + Math.floor(random() * 50)];
    const text = pick([`${number} ${name}`, `${number} ${name}`, `${name} ${number}`, postcode], random);
    for (const length of range(2, text.length)) {
      const asked = performance.now();
      const suggestions = await admin.get(
        `/addresses?${new URLSearchParams({ city_id: firm.city.id, q: text.slice(0, length) })}`,
      );
      waits.push(performance.now() - asked);
      if (length === text.length)
        found += suggestions.some(
          (each) => each.postal_code === postcode || each.address_line_1 === `${number} ${name}`,
        );
    }
  }
  const [median_ms, p95_ms, worst_ms] = [0.5, 0.95, 1].map((share) => Math.round(percentile(waits, share)));
  return { keys: waits.length, median_ms, p95_ms, worst_ms, found: percent(found / 150) };
}

export function million(_folder, random) {
  const { file, streets } = gridCity(1_008_200, random);
  return serveTown({ name: 'Grid', country: 'GB', time_zone: 'UTC', location: CENTRE }, async (server) => {
    const { addresses: count } = await giveMap(server.admin, server.firm.city, file.bytes());
    return [{ addresses: count, ...(await timeTyping(server, streets, random)) }];
  });
}

/** The same million as an uploaded address list, in the embedded store. */
export async function listed(_folder, random) {
  const { file, streets } = gridCity(1_008_200, random);
  const server = await serveBuilt();
  const entries = file.nodes.flatMap(({ lat, lng, tags }) =>
    tags
      ? {
          city_id: server.firm.city.id,
          address_line_1: `${tags['addr:housenumber']} ${tags['addr:street']}`,
          postal_code: tags['addr:postcode'],
          location: { lat, lng },
        }
      : [],
  );
  const [seconds_to_store] = await timed(async () => {
    for (const some of chunksOf(entries, 5000)) await storeEntries(reading(server.app, null), 'listed', some);
    await sql`analyze addresses`.execute(server.app.db);
  });
  return timeTyping(server, streets, random)
    .then((figures) => [{ seconds_to_store, ...figures }])
    .finally(server.close);
}
