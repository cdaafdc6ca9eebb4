import { Readable } from 'node:stream';
import { nth, range } from '../../domain/collections/lists.ts';
import { pick, type Random, seededRandom } from '../../domain/collections/random.ts';
import type { Point } from '../../domain/geo/points.ts';
import { splitAddress } from '../../domain/orders/addresses.ts';
import { OsmWriter } from './OsmWriter.ts';
import type { Address, Shape, Town } from './town.ts';
import * as plan from './townPlan.ts';

type GridPoint = plan.GridPoint;

interface Street {
  name: string;
  class: 'primary' | 'secondary' | 'residential';
  corners: GridPoint[];
}

const NAME = 'Wenbury';
const STREET_NAMES =
  `Alder Ash Barley Beacon Birch Bramble Brook Castle Cedar Chapel Cherry Church Clover Cooper Elm
  Fern Forge Garden Granary Hawthorn Hazel Heather Holly Juniper King Lark Laurel Lime Maple Market Meadow Mill Oak
  Orchard Poplar Priory Quarry Queen Rowan School Spring Station Sycamore Thistle Union Weaver Willow`.split(
    /\s+/,
  );
const STREET_KINDS = ['Street', 'Lane', 'Avenue', 'Way', 'Terrace', 'Close', 'Row', 'Grove', 'Walk'];
const SHOP_KINDS = ['restaurant', 'bakery', 'pharmacy', 'fast_food', 'supermarket', 'florist', 'cafe'];
const POSTCODE_LETTERS = [...'ABDEFGHJLNPQRSTUWXYZ'];
/** Main roads run on into the country, this many blocks past the town. */
const COUNTRY = 22;

const shape = (properties: Shape['properties'], type: string, coordinates: unknown): Shape => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
const area = (properties: Shape['properties'], spots: GridPoint[]): Shape =>
  shape(properties, 'Polygon', [[...spots, nth(spots, 0)].map(plan.onEarth)]);
const line = (properties: Shape['properties'], spots: GridPoint[]): Shape =>
  shape(properties, 'LineString', spots.map(plan.onEarth));
const label = (kind: string, name: string, at: GridPoint): Shape =>
  shape({ layer: 'place', class: kind, name }, 'Point', plan.onEarth(at));

function pointAt(spot: GridPoint): Point {
  const [lng, lat] = plan.onEarth(spot);
  return { lat, lng };
}

const halfway = (a: GridPoint, b: GridPoint): GridPoint => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const isBuildable = (spot: GridPoint): boolean =>
  plan.isInTown(spot) && !plan.isOnRiver(spot) && !plan.isInPark(spot);

/** A side street stops at the river, at a park, and here and there for no reason. Only main roads have bridges. */
function sideStreets(corners: GridPoint[], random: Random): GridPoint[][] {
  const streets: GridPoint[][] = [];
  let last: GridPoint | undefined;
  for (const corner of corners) {
    const goesOn = last && [last, halfway(last, corner), corner].every(isBuildable) && random() > 0.24;
    if (goesOn) streets.at(-1)?.push(corner);
    else streets.push([corner]);
    last = corner;
  }
  return streets.filter((street) => street.length > 1);
}

function layStreets(random: Random): Street[] {
  const across = (y: number): GridPoint[] =>
    range(-plan.EAST - COUNTRY, plan.EAST + COUNTRY).map((x) => [x, y]);
  const upward = (x: number): GridPoint[] =>
    range(-plan.NORTH - COUNTRY, plan.NORTH + COUNTRY).map((y) => [x, y]);
  const inTown = (corners: GridPoint[]): GridPoint[] => corners.filter(plan.isInTown);
  const mainRoads: Street[] = [
    ...[-14, -7, 7, 14].map((x) => inTown(upward(x))),
    ...[-8, 10].map((y) => inTown(across(y))),
  ].map((corners, index) => ({
    class: 'secondary',
    name: `${nth(STREET_NAMES, 7 * index + 3)} Road`,
    corners,
  }));
  mainRoads.push(
    { class: 'primary', name: 'High Street', corners: across(3) },
    { class: 'primary', name: 'Bridge Street', corners: upward(0) },
  );

  const lines = [
    ...range(-plan.NORTH, plan.NORTH)
      .filter((y) => ![-8, 3, 10].includes(y))
      .map(across),
    ...range(-plan.EAST, plan.EAST)
      .filter((x) => x % 7 !== 0 || Math.abs(x) > 14)
      .map(upward),
  ];
  const side = lines.flatMap((corners) => sideStreets(corners, random));
  const named = side.map((corners, index): Street => {
    const name = `${nth(STREET_NAMES, index)} ${nth(STREET_KINDS, index)}`;
    return { class: 'residential', name, corners };
  });
  return [...named, ...mainRoads];
}

/** Four houses to a block, two on each side of the street, with one postcode. */
function housesOn({ name, corners }: Street, random: Random): { address: Address; spot: GridPoint }[] {
  const blocks = corners.slice(1).map((to, index): [GridPoint, GridPoint] => [nth(corners, index), to]);
  return blocks
    .filter((block) => isBuildable(halfway(...block)))
    .flatMap(([[x, y], [toX, toY]], block) => {
      const district = 1 + Number(x > 0) + 2 * Number(y < 0);
      const postal_code = `WB${district} ${Math.abs(x + y) % 10}${pick(POSTCODE_LETTERS, random)}${pick(POSTCODE_LETTERS, random)}`;
      return range(0, 3).map((house) => {
        const [along, aside] = [house < 2 ? 0.37 : 0.63, house % 2 ? 0.17 : -0.17];
        const spot: GridPoint = [
          x + (toX - x) * along + (toY - y) * aside,
          y + (toY - y) * along + (toX - x) * aside,
        ];
        const address_line_1 = `${4 * block + house + 1} ${name}`;
        return { spot, address: { address_line_1, postal_code, location: pointAt(spot) } };
      });
    });
}

function blob([x, y]: GridPoint, width: number, height: number): GridPoint[] {
  return range(0, 71).map((step) => {
    const angle = (step * Math.PI) / 36;
    const reach = plan.reachAt(angle + x);
    return [x + width * reach * Math.cos(angle), y + height * reach * Math.sin(angle)];
  });
}

function landscape(): Shape[] {
  const course = range(-2 * (plan.EAST + COUNTRY), 2 * (plan.EAST + COUNTRY)).map((half) => half / 2);
  const bank = (side: number): GridPoint[] =>
    course.map((x) => [x, plan.riverAt(x) + side * (1 + 0.2 * Math.sin(x / 2))]);
  const woods: GridPoint[] = [
    [-24, 12],
    [22, 13],
    [25, -11],
    [-22, -14],
    [8, 19],
    [-33, -1],
    [6, -19],
  ];
  return [
    area({ layer: 'landuse', class: 'residential' }, blob([0, 0], plan.EAST + 0.6, plan.NORTH + 0.6)),
    ...woods.map((at) => area({ layer: 'park', class: 'wood' }, blob(at, 4.5, 3))),
    ...plan.PLOTS.map((plot) => area({ layer: plot.layer, class: plot.class }, plan.outlineOf(plot))),
    area({ layer: 'park', class: 'park' }, [...bank(0.7), ...bank(-0.7).reverse()]),
    area({ layer: 'water', class: 'water' }, [...bank(0.36), ...bank(-0.36).reverse()]),
    area({ layer: 'water', class: 'water' }, blob([-10.6, 3.9], 0.9, 0.5)),
    line(
      { layer: 'rail', class: 'rail' },
      course.map((x) => [x, 7.5 + (x / 14) ** 2]),
    ),
  ];
}

const building = ([x, y]: GridPoint, half = 0.065): Shape =>
  area({ layer: 'building' }, [
    [x - half, y - half],
    [x + half, y - half],
    [x + half, y + half],
    [x - half, y + half],
  ]);

/** The town as OpenStreetMap would have it. */
function mapOf(streets: Street[], addresses: Address[]): Buffer {
  const file = new OsmWriter();
  for (const { name, class: highway, corners } of streets)
    file.way(corners.map(pointAt), {
      highway,
      name,
      maxspeed: highway === 'residential' ? '20 mph' : '30 mph',
    });
  for (const { address_line_1, postal_code, location } of addresses) {
    const { street, number } = splitAddress(address_line_1);
    file.house(location, street, number, postal_code, { 'addr:city': NAME });
  }
  file.node(pointAt([0, 1]), { place: 'town', name: NAME });
  return file.bytes();
}

/** An invented town, the same every time. */
export function generateTown(): Town {
  const random = seededRandom(7);
  const streets = layStreets(random);
  const houses = streets.flatMap((street) => housesOn(street, random).map((house) => ({ ...house, street })));
  const onMainRoads = houses.filter(({ street }) => street.class !== 'residential');
  const addresses = houses.map(({ address }) => address);
  return {
    name: NAME,
    attribution: `${NAME} is a generated town`,
    addresses,
    readMap: () => Readable.from([mapOf(streets, addresses)]),
    shops: onMainRoads
      .filter((_, index) => index % 11 === 0)
      .map(({ address }, index) => ({ ...address, kind: nth(SHOP_KINDS, index) })),
    shapes: [
      ...landscape(),
      ...houses.map(({ spot }) => building(spot)),
      ...streets.map(({ corners, ...street }) => line({ layer: 'road', ...street }, corners)),
      ...plan.PLOTS.flatMap(({ name, from, to }) => (name ? label('park', name, halfway(from, to)) : [])),
      ...plan.DISTRICTS.map(([name, at]) => label('suburb', name, at)),
      label('city', NAME, [0, 1]),
    ],
  };
}
