// Which is believed, where both the address book and the map have something to say.

import type { AddressSource } from '../../../../domain/geo/addressBook.ts';
import { metresBetween } from '../../../../domain/geo/points.ts';
import {
  type AddressKeys,
  inFull,
  isExact,
  keysOf,
  type PinnedAddress,
  type Placement,
  placeByKeys,
  type WrittenAddress,
  wordsOf,
} from '../../../../domain/orders/placement.ts';
import type { MapPlacement } from '../gazetteer/findAddress.ts';
import { NAMESAKE_METRES } from '../gazetteer/surroundings.ts';

export type Recorded = PinnedAddress & { source?: AddressSource };

const wordingOf = ({ address_line_1 }: WrittenAddress): string => wordsOf(address_line_1).map(inFull).join();

const plainly = ({ location, postal_code, warnings }: MapPlacement): Placement => ({
  location,
  postal_code,
  warnings,
});

/**
 * The book goes by street and number alone. So where the map puts an address in another town, or doubts which town is
 * meant, an entry counts only if it has the same postcode or the very same words.
 */
export function withoutNamesakes(
  entries: readonly Recorded[],
  address: WrittenAddress,
  { location, doubt }: MapPlacement,
): Recorded[] {
  const { postcode } = keysOf(address);
  const wording = wordingOf(address);
  return entries.filter(
    (entry) =>
      (location ? metresBetween(entry.location, location) <= NAMESAKE_METRES : !doubt) ||
      (postcode ? entry.postcode === postcode : wordingOf(entry) === wording),
  );
}

/**
 * What a person has set or a driver has found outranks the map. A pin that only came with an order does not, unless the
 * map has no street of that spelling.
 */
export function houseWithMap(
  sameHouse: (keys: AddressKeys) => Recorded[],
  address: WrittenAddress,
  onMap: MapPlacement,
): Placement | undefined {
  const { spelt, isSlip } = onMap;
  const placeAt = (keys: AddressKeys, takesAny?: boolean): Placement =>
    placeByKeys(
      withoutNamesakes(sameHouse(keys), address, onMap).filter(
        ({ source }) => takesAny || source !== 'delivered',
      ),
      keys,
    );
  const keys = keysOf(address);
  const trusted = [
    placeAt(keys, isSlip),
    ...(spelt ? [placeAt({ ...keysOf(spelt), postcode: keys.postcode })] : []),
  ].find(isExact);
  if (!trusted) return isExact(onMap) ? plainly(onMap) : undefined;
  if (!spelt) return trusted;
  const warnings = onMap.warnings.filter((each) => each === 'postcode_missing');
  return { location: trusted.location, postal_code: trusted.postal_code ?? onMap.postal_code, warnings };
}

/** Of two guesses, the map's is taken if it made out the house, or found that it could be either of two. */
export function betterGuess(byBook: Placement, onMap: MapPlacement): Placement {
  if (isExact(byBook)) return byBook;
  const isMaps = onMap.spelt || !byBook.location || onMap.warnings.includes('coordinates_unresolved');
  return isMaps ? plainly(onMap) : byBook;
}
