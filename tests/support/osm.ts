// Writes small `.osm.pbf` files, and one town to try roads and addresses on.
import { deflateSync } from 'node:zlib';
import Pbf from 'pbf';
import { chunksOf, range } from '../../domain/collections/lists.ts';
import { CENTRE } from './firm.ts';

/** So many metres east and north of the tests' usual centre. */
export const at = (east, north, from = CENTRE) => ({
  lat: Number((from.lat + north / 111_195).toFixed(7)),
  lng: Number((from.lng + east / 111_195 / Math.cos((from.lat * Math.PI) / 180)).toFixed(7)),
});

function encode(write) {
  const pbf = new Pbf();
  write(pbf);
  return Buffer.from(pbf.finish());
}

function blob(type, data, isRaw) {
  const body = encode((pbf) => {
    pbf.writeVarintField(2, data.length);
    pbf.writeBytesField(isRaw ? 1 : 3, isRaw ? data : deflateSync(data));
  });
  const head = encode((pbf) => {
    pbf.writeStringField(1, type);
    pbf.writeVarintField(3, body.length);
  });
  const length = Buffer.alloc(4);
  length.writeUInt32BE(head.length);
  return Buffer.concat([length, head, body]);
}

const deltas = (values) => values.map((value, place) => value - (values[place - 1] ?? 0));

function block(kind, elements) {
  const strings = new Map([['', 0]]);
  const idOf = (text) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const pairsOf = ({ tags = {} }) => Object.entries(tags).filter(([, value]) => value !== undefined);
  const dense = (pbf) => {
    pbf.writePackedSVarint(1, deltas(elements.map(({ id }) => id)));
    pbf.writePackedSVarint(8, deltas(elements.map(({ lat }) => Math.round(lat * 1e7))));
    pbf.writePackedSVarint(9, deltas(elements.map(({ lng }) => Math.round(lng * 1e7))));
    pbf.writePackedVarint(
      10,
      elements.flatMap((node) => [...pairsOf(node).flat().map(idOf), 0]),
    );
  };
  const wayOrRelation = (element) => (pbf) => {
    const { id, refs, members } = element;
    pbf.writeVarintField(1, id);
    pbf.writePackedVarint(
      2,
      pairsOf(element).map(([key]) => idOf(key)),
    );
    pbf.writePackedVarint(
      3,
      pairsOf(element).map(([, value]) => idOf(value)),
    );
    if (refs) return pbf.writePackedSVarint(8, deltas(refs));
    pbf.writePackedVarint(
      8,
      members.map(({ role }) => idOf(role)),
    );
    pbf.writePackedSVarint(9, deltas(members.map(({ ref }) => ref)));
    pbf.writePackedVarint(
      10,
      members.map(({ type }) => Number(type === 'way')),
    );
  };
  const group = encode((pbf) => {
    if (kind === 'nodes') pbf.writeBytesField(2, encode(dense));
    else
      for (const element of elements)
        pbf.writeBytesField(kind === 'ways' ? 3 : 4, encode(wayOrRelation(element)));
  });
  return encode((pbf) => {
    pbf.writeBytesField(
      1,
      encode((table) => [...strings.keys()].map((text) => table.writeStringField(1, text))),
    );
    pbf.writeBytesField(2, group);
  });
}

export class OsmFile {
  nodes = [];
  ways = [];
  relations = [];
  #junctions = new Map();

  node(point, tags) {
    return this.nodes.push({ id: this.nodes.length + 1, ...point, tags });
  }

  /** Ways that pass through one point meet there. */
  way(points, tags) {
    const refs = points.map((point) => {
      const key = `${point.lat} ${point.lng}`;
      return this.#junctions.get(key) ?? this.#junctions.set(key, this.node(point)).get(key);
    });
    return this.ways.push({ id: this.ways.length + 1, refs, tags });
  }

  relation(members, tags) {
    this.relations.push({ id: this.relations.length + 1, members, tags });
  }

  house(point, street, number, postcode, more) {
    return this.node(point, {
      'addr:street': street,
      'addr:housenumber': number,
      'addr:postcode': postcode,
      ...more,
    });
  }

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

  bytes({ date, isRaw, needs = [], kinds = ['nodes', 'ways', 'relations'] } = {}) {
    const header = encode((pbf) => {
      for (const feature of ['OsmSchema-V0.6', 'DenseNodes', ...needs]) pbf.writeStringField(4, feature);
      if (date) pbf.writeVarintField(32, Date.parse(date) / 1000);
    });
    const blocks = kinds.flatMap((kind) => chunksOf(this[kind], 8000).map((some) => block(kind, some)));
    return Buffer.concat([
      blob('OSMHeader', header, isRaw),
      ...blocks.map((data) => blob('OSMData', data, isRaw)),
    ]);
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
