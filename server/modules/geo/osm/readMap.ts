import { type Box, boxAround, boxHolds, boxOf, middleOfBox } from '../../../../domain/geo/boxes.ts';
import { REACH_METRES } from '../../../../domain/geo/maps.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import {
  addressIn,
  type MapContents,
  type MappedAddress,
  namesIn,
  placeNamesIn,
  settlementIn,
} from './contents.ts';
import { PointsById } from './PointsById.ts';
import { type OsmElement, readBlocks, type Tags } from './readBlocks.ts';

/** A map covers a city if it has a road this near to the city's pin. */
const COVERING_METRES = 5000;
/** A motorway that runs on past an extract's edge is no part of what it covers. */
const LOCAL_ROADS = new Set(['residential', 'living_street', 'unclassified', 'tertiary', 'service']);
const ORDER = { node: 0, way: 1, relation: 2 };

type Of<Type> = Extract<OsmElement, { type: Type }>;

const middleOf = (points: Point[]): Point | undefined =>
  points.length > 0 ? middleOfBox(boxOf(points as [Point])) : undefined;

/** Takes a file's elements in their order, and keeps what lies within the city's reach. */
class MapReader {
  readonly contents: MapContents = { addresses: [], roads: [], places: [], settlements: [] };
  coverage?: Box;
  nearestRoadMetres = Number.POSITIVE_INFINITY;
  hasRoads = false;
  private readonly reach: Box;
  private readonly nodes = new PointsById();
  private readonly ways = new PointsById();
  /** Houses whose street only a relation names. */
  private readonly streetless = new Map<string, MappedAddress>();
  private last = { order: 0, id: Number.NEGATIVE_INFINITY };

  constructor(private readonly centre: Point) {
    this.reach = boxAround(centre, REACH_METRES);
  }

  take(element: OsmElement): void {
    const [order, { id }] = [ORDER[element.type], element];
    if (order < this.last.order || (order === this.last.order && id < this.last.id))
      throw new Refusal(422, 'map_unsorted');
    this.last.order = order;
    this.last.id = id;
    if (element.type === 'node') this.takeNode(element);
    else if (element.type === 'way') this.takeWay(element);
    else this.takeRelation(element);
  }

  private takeNode(node: Of<'node'>): void {
    const point = { lat: node.lat, lng: node.lon };
    if (!boxHolds(this.reach, point)) return;
    this.nodes.add(node.id, point);
    this.takeTags(node, point);
  }

  private takeWay(way: Of<'way'>): void {
    this.hasRoads ||= Boolean(way.tags?.highway);
    const points = this.nodes.all(way.refs);
    const middle = middleOf(points);
    if (!middle) return;
    this.ways.add(way.id, middle);
    if (way.tags?.highway) this.takeRoad(way.tags, points);
    else if (way.tags?.place === 'square') this.contents.roads.push({ names: namesIn(way.tags), points });
    this.takeTags(way, middle);
  }

  private takeRoad(tags: Tags, points: Point[]): void {
    if (tags.name) this.contents.roads.push({ names: namesIn(tags), points });
    for (const point of points)
      this.nearestRoadMetres = Math.min(this.nearestRoadMetres, metresBetween(point, this.centre));
    if (this.coverage && !LOCAL_ROADS.has(tags.highway ?? '')) return;
    const { south, west, north, east } = this.coverage ?? boxOf(points as [Point]);
    this.coverage = boxOf([{ lat: south, lng: west }, { lat: north, lng: east }, ...points]);
  }

  private takeRelation(relation: Of<'relation'>): void {
    const { tags = {}, members } = relation;
    if (tags.type === 'associatedStreet')
      for (const { type, ref } of members)
        Object.assign(this.streetless.get(type + ref) ?? {}, { street: tags.name });
    if (tags.type !== 'multipolygon') return;
    const outlines = members.filter(({ type, role }) => type === 'way' && role !== 'inner');
    const middle = middleOf(this.ways.all(outlines.map(({ ref }) => ref)));
    if (middle) this.takeTags(relation, middle);
  }

  private takeTags({ type, id, tags }: OsmElement, point: Point): void {
    if (!tags) return;
    const { addresses, places, settlements } = this.contents;
    const address = addressIn(tags, point);
    if (address) addresses.push(address);
    if (address?.number && !address.street) this.streetless.set(type + id, address);
    for (const names of placeNamesIn(tags)) places.push({ ...point, ...address, names });
    const settlement = settlementIn(tags, point);
    if (settlement) settlements.push(settlement);
  }
}

/** Reads an `.osm.pbf` once, for the city at `centre`. `onProgress` goes from 0 to 1. */
export async function readMap(
  path: string,
  centre: Point,
  onProgress: (done: number) => void,
): Promise<{ contents: MapContents; coverage: Box; data_at: Instant | null }> {
  const reader = new MapReader(centre);
  const data_at = await readBlocks(path, (elements, done) => {
    for (const element of elements) reader.take(element);
    onProgress(done);
  });
  const { contents, coverage, nearestRoadMetres, hasRoads } = reader;
  if (!hasRoads) throw new Refusal(422, 'map_has_no_roads');
  if (!coverage || nearestRoadMetres > COVERING_METRES)
    throw new Refusal(422, 'map_elsewhere', { km: COVERING_METRES / 1000 });
  contents.roads = contents.roads.filter(({ names }) => names.length > 0);
  return { contents, coverage, data_at };
}
