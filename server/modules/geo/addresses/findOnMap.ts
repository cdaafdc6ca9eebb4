import { LRUCache } from 'lru-cache';
import { metresBetween } from '../../../../domain/geo/points.ts';
import { isExact, type WrittenAddress } from '../../../../domain/orders/placement.ts';
import type { Reading } from '../../platform/work/work.ts';
import { findAddress, type MapPlacement } from '../gazetteer/findAddress.ts';
import type { Gazetteer } from '../gazetteer/model.ts';
import { NAMESAKE_METRES } from '../gazetteer/surroundings.ts';
import { loadedMapOf } from '../maps/loadedMaps.ts';

/** A file's rows are looked up for its preview, and again for each change to that. */
const found = new WeakMap<Gazetteer, LRUCache<string, MapPlacement>>();

/** The second line may hold the street, or the town, or only a word for the driver. */
function withBothLines(
  gazetteer: Gazetteer,
  { address_line_1, address_line_2, postal_code }: WrittenAddress,
): MapPlacement {
  const find = (line?: string | null): MapPlacement =>
    findAddress(gazetteer, { address_line_1: line, postal_code });
  if (!address_line_2) return find(address_line_1);
  const both = find(`${address_line_1}, ${address_line_2}`);
  if (isExact(both) || both.doubt === 'two_places' || both.doubt === 'elsewhere') return both;
  const first = find(address_line_1);
  if (!first.location || !both.location) return both.spelt ? both : first;
  const isOtherTown = metresBetween(first.location, both.location) > NAMESAKE_METRES;
  return both.spelt && (isOtherTown || !isExact(first)) ? both : first;
}

/** Undefined where the city has no map. */
export function findOnMap(
  reading: Reading,
  cityId: number,
  address: WrittenAddress,
): MapPlacement | undefined {
  const gazetteer = loadedMapOf(reading, cityId)?.gazetteer;
  if (!gazetteer) return undefined;
  const cache = found.get(gazetteer) ?? new LRUCache<string, MapPlacement>({ max: 20_000 });
  found.set(gazetteer, cache);
  const key = JSON.stringify([address.address_line_1, address.address_line_2, address.postal_code]);
  const placement = cache.get(key) ?? withBothLines(gazetteer, address);
  cache.set(key, placement);
  return placement;
}
