import { join } from 'node:path';
import { createOSMStream } from 'osm-pbf-parser-node';

/** The three towns of a data folder. */
export const townsIn = (folder) =>
  [
    ['Newport', 'GB', 'Europe/London', 'newport/newport.osm.pbf', 51.58, -2.998],
    ['Helsinki', 'FI', 'Europe/Helsinki', 'towns/helsinki.osm.pbf', 60.1699, 24.9384],
    ['Baltimore', 'US', 'America/New_York', 'towns/baltimore.osm.pbf', 39.2904, -76.6122],
  ].map(([name, country, time_zone, file, lat, lng]) => ({
    name,
    country,
    time_zone,
    file: join(folder, file),
    location: { lat, lng },
  }));

/** Each plainly numbered address of a map, read apart from the product's reader. A building is at the mean of its corners. */
export async function mappedAddresses(file) {
  const nodes = new Map();
  const addresses = [];
  for await (const { type, id, lat, lon, refs, tags = {} } of createOSMStream(file)) {
    if (type === 'node') nodes.set(id, { lat, lng: lon });
    const points = (type === 'node' ? [id] : [...new Set(refs)]).flatMap((ref) => nodes.get(ref) ?? []);
    const [number, street] = [tags['addr:housenumber'], tags['addr:street']];
    if (!street || !/^\d+ ?[a-z]?$/i.test(number ?? '') || points.length === 0) continue;
    const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    const postcode = tags['addr:postcode']?.split(';')[0];
    addresses.push({ number, street, postcode, location: { lat: mean('lat'), lng: mean('lng') } });
  }
  return addresses;
}
