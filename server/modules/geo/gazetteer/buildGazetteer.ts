import { groupBy, valueAt } from '../../../../domain/collections/lists.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import { type Box, boxAround, boxOf, middleOfBox, widen } from '../../../../domain/geo/boxes.ts';
import { metresBetween, nearest, type Point } from '../../../../domain/geo/points.ts';
import { joinAddress } from '../../../../domain/orders/addresses.ts';
import type { MapContents, MappedAddress, MappedPlace, MappedRoad } from '../osm/contents.ts';
import { gridAt, groupStreets } from './groupStreets.ts';
import { numbersIn } from './houseNumbers.ts';
import { keyIndexOf, slipIndexOf } from './keyIndex.ts';
import { type Gazetteer, type HouseNumber, type Named, PER_DEGREE, type Postcode } from './model.ts';
import { coresOf, districtOf, lettersOf, nameKeyOf, postcodeKeyOf, shapeOf, wordsIn } from './spelling.ts';
import { localityKeyOf } from './surroundings.ts';

/** A stretch of road, or a house, that bears a street's name. */
type Piece = MappedRoad & { address?: MappedAddress };
type Entry = Named & { names: string[] };
type Door = { number: HouseNumber; address: MappedAddress };

/** Two places of one name that are so close are one, as a shop and its building are, or a hospital and its grounds. */
const SAME_PLACE_METRES = { withAddress: 150, without: 500 };
const WIDE_SQUARE_DEGREES = 0.008;

function commonest(values: readonly (string | undefined)[]): string | undefined {
  const groups = groupBy(values.filter(Boolean), (value) => value);
  return nearest([...groups.values()], ({ length }) => -length)?.[0];
}

function boxesBy(
  addresses: readonly MappedAddress[],
  keysOf: (address: MappedAddress) => string[],
): Map<string, Box> {
  const boxes = new Map<string, Box>();
  for (const address of addresses)
    for (const key of keysOf(address)) boxes.set(key, widen(boxes.get(key) ?? boxAround(address), address));
  return boxes;
}

/** Fills in the town and the postcode of what has none, from what lies around it. */
function surroundingsOf(
  { addresses, settlements }: MapContents,
  centre: Point,
): {
  townAt: (point: Point) => string | null;
  postcodeNear: (point: Point) => string | null;
} {
  const { squareOf, near } = gridAt(centre, WIDE_SQUARE_DEGREES);
  const postcodes = new Map<number, string>();
  for (const address of addresses) if (address.postcode) postcodes.set(squareOf(address), address.postcode);
  const towns = settlements.filter(({ isTown }) => isTown);
  const townAt = memoize(
    (point: Point) => nearest(towns, (town) => metresBetween(town, point) / town.metres)?.names[0] ?? null,
    squareOf,
  );
  const postcodeNear = (point: Point): string | null =>
    near(squareOf(point))
      .map((square) => postcodes.get(square))
      .find(Boolean) ?? null;
  return { townAt, postcodeNear };
}

function streetsOf({ roads, addresses }: MapContents, centre: Point): [Piece, ...Piece[]][] {
  const houses = addresses.flatMap((address): Piece[] =>
    address.street && address.number ? [{ names: [address.street], points: [address], address }] : [],
  );
  const keyOf = memoize((name: string) => JSON.stringify(nameKeyOf(wordsIn(name))));
  const byName = groupBy<Piece, string>([...roads, ...houses], ({ names }) => keyOf(names[0] ?? ''));
  return [...byName.values()].flatMap((pieces) => groupStreets(pieces, centre));
}

function distinctPlaces(places: readonly MappedPlace[], centre: Point): MappedPlace[] {
  const { squareOf, near } = gridAt(centre, WIDE_SQUARE_DEGREES);
  const kept = new Map<string, MappedPlace>();
  const withAddressFirst = places
    .filter(({ names }) => /\p{L}{2}/u.test(names[0] ?? ''))
    .sort((a, b) => Number(!a.street) - Number(!b.street));
  return withAddressFirst.filter((place) => {
    const keyAt = (square: number): string => `${square} ${place.names[0]}`;
    const twins = near(squareOf(place)).flatMap((square) => kept.get(keyAt(square)) ?? []);
    if (
      twins.some(
        (twin) => metresBetween(twin, place) < SAME_PLACE_METRES[place.street ? 'withAddress' : 'without'],
      )
    )
      return false;
    return kept.set(keyAt(squareOf(place)), place);
  });
}

function nameIndexes(
  entries: readonly Entry[],
): Pick<Gazetteer, 'spellings' | 'cores' | 'letters' | 'words'> {
  const all = entries.flatMap(({ names }, named) =>
    [...new Set(names)].map(wordsIn).map((words) => ({ named, words, ...nameKeyOf(words) })),
  );
  return {
    spellings: all.map(({ named, kinds }) => ({ named, kinds: kinds.join(' ') })),
    cores: slipIndexOf(all.flatMap((key, at) => coresOf(key).map((core): [string, number] => [core, at]))),
    letters: slipIndexOf(all.map(({ words }, at) => [lettersOf(words), at])),
    words: keyIndexOf(
      entries.flatMap(({ name }, at) => wordsIn(name).map((word): [string, number] => [word, at])),
    ),
  };
}

function postcodeIndexes(addresses: readonly MappedAddress[]): Pick<
  Gazetteer,
  'postcodes' | 'postcodeKeys' | 'postcodeShapes' | 'districts'
> & {
  placeOf: (label?: string) => number;
} {
  const keyOf = memoize(postcodeKeyOf);
  const keysOf = ({ postcode }: MappedAddress): string[] =>
    postcode && keyOf(postcode) ? [keyOf(postcode)] : [];
  const labels = new Map(
    addresses.toReversed().map((address) => [keysOf(address)[0], address.postcode ?? '']),
  );
  const boxes = [...boxesBy(addresses, keysOf)];
  const places = new Map(boxes.map(([key], at) => [key, at]));
  const postcodes = boxes.map(([key, box]): Postcode => ({ label: valueAt(labels, key).toUpperCase(), box }));
  // A shape that only a few have is a mapper's slip.
  const shapes = [...groupBy(postcodes, ({ label }) => shapeOf(label))];
  return {
    postcodes,
    postcodeKeys: keyIndexOf([...places]),
    postcodeShapes: new Set(
      shapes.filter(([, some]) => some.length > postcodes.length / 8).map(([shape]) => shape),
    ),
    districts: boxesBy(addresses, (address) => keysOf(address).map(districtOf)),
    placeOf: (label) => (label ? (places.get(keyOf(label)) ?? -1) : -1),
  };
}

function localityIndex({
  addresses,
  settlements,
}: MapContents): Pick<Gazetteer, 'localities' | 'localityBoxes'> {
  const keyOf = memoize((name: string) => localityKeyOf(wordsIn(name)));
  const all = [
    ...boxesBy(addresses, ({ town, regions = [] }) => (town ? [town, ...regions] : regions).map(keyOf)),
    ...settlements.flatMap((each) =>
      each.names.map((name) => [keyOf(name), boxAround(each, each.metres)] as const),
    ),
  ].filter(([key]) => /\D/.test(key));
  return {
    localities: slipIndexOf(all.map(([key], at) => [key, at])),
    localityBoxes: all.map(([, box]) => box),
  };
}

function houseColumns(
  doors: readonly Door[],
  postcodeAt: (label?: string) => number,
): Pick<Gazetteer, 'houses' | 'numbers'> {
  const numbers = [...new Set(doors.map(({ number }) => number))];
  const places = new Map(numbers.map((number, at) => [number, at]));
  const column = (of: (door: Door) => number): Int32Array => Int32Array.from(doors, of);
  return {
    numbers,
    houses: {
      lat: column(({ address }) => Math.round(address.lat * PER_DEGREE)),
      lng: column(({ address }) => Math.round(address.lng * PER_DEGREE)),
      number: column(({ number }) => valueAt(places, number)),
      postcode: column(({ address }) => postcodeAt(address.postcode)),
    },
  };
}

export function buildGazetteer(contents: MapContents, centre: Point, country: string): Gazetteer {
  const { townAt, postcodeNear } = surroundingsOf(contents, centre);
  const numbersOf = memoize(numbersIn);
  const doors: Door[] = [];

  function streetEntry(pieces: [Piece, ...Piece[]]): Entry {
    const points = pieces.flatMap((piece) => piece.points) as [Point, ...Point[]];
    const box = boxOf(points);
    const middle = middleOfBox(box);
    const { lat, lng } = nearest(points, (each) => metresBetween(each, middle)) ?? middle;
    const addresses = pieces.flatMap(({ address }) => address ?? []);
    const own = addresses.flatMap((address) =>
      numbersOf(address.number ?? '').map((number) => ({ number, address })),
    );
    for (const door of own.sort((a, b) => a.number.door - b.number.door)) doors.push(door);
    return {
      name: commonest(pieces.map(({ names }) => names[0])) ?? '',
      names: pieces.flatMap(({ names }) => names),
      point: { lat, lng },
      box,
      houses: [doors.length - own.length, doors.length],
      locality: commonest(addresses.map(({ town }) => town)) ?? townAt({ lat, lng }),
      postcode: commonest(addresses.map(({ postcode }) => postcode)) ?? postcodeNear({ lat, lng }),
    };
  }

  const placeEntry = ({ names, lat, lng, town, postcode, number = '', street }: MappedPlace): Entry => ({
    name: names[0] ?? '',
    names,
    point: { lat, lng },
    locality: town ?? townAt({ lat, lng }),
    postcode: postcode ?? null,
    line: street ? joinAddress({ number: /\d/.test(number) ? number : '', street }, country) : null,
  });

  const entries = [
    ...streetsOf(contents, centre).map(streetEntry),
    ...distinctPlaces(contents.places, centre).map(placeEntry),
  ];
  const { placeOf, ...postcodes } = postcodeIndexes(contents.addresses);
  return {
    country,
    centre,
    named: entries.map(({ names: _, ...named }) => named),
    ...nameIndexes(entries),
    ...houseColumns(doors, placeOf),
    ...postcodes,
    ...localityIndex(contents),
  };
}

export function countsOf({ named, houses, numbers }: Gazetteer): {
  addresses: number;
  streets: number;
  places: number;
} {
  const streets = named.filter(({ box }) => box).length;
  const addresses = houses.number.reduce((count, at) => count + Number(!numbers[at]?.isImplied), 0);
  return { addresses, streets, places: named.length - streets };
}
