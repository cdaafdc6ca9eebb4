import { deflateSync } from 'node:zlib';
import Pbf from 'pbf';
import { chunksOf } from '../../domain/collections/lists.ts';
import type { Point } from '../../domain/geo/points.ts';

type Tags = Record<string, string | undefined>;
type Kind = 'nodes' | 'ways' | 'relations';

interface Member {
  type: 'node' | 'way';
  ref: number;
  role: string;
}

/** A node has a place, a way `refs` and a relation `members`. */
interface Element extends Partial<Point> {
  id: number;
  tags?: Tags;
  refs?: number[];
  members?: Member[];
}

interface FileOptions {
  date?: string;
  isRaw?: boolean;
  needs?: string[];
  kinds?: Kind[];
}

const ELEMENTS_A_BLOCK = 8000;

function encode(write: (pbf: Pbf) => void): Buffer {
  const pbf = new Pbf();
  write(pbf);
  return Buffer.from(pbf.finish());
}

function blob(type: string, data: Buffer, isRaw?: boolean): Buffer {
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

const deltas = (values: number[]): number[] => values.map((value, place) => value - (values[place - 1] ?? 0));

const pairsOf = ({ tags = {} }: Element): [string, string][] =>
  Object.entries(tags).filter((pair): pair is [string, string] => pair[1] !== undefined);

/** Gives a text's place in its block's table. */
type IdOf = (text: string) => number;

const denseNodes = (nodes: Element[], idOf: IdOf): Buffer =>
  encode((pbf) => {
    pbf.writePackedSVarint(1, deltas(nodes.map(({ id }) => id)));
    pbf.writePackedSVarint(8, deltas(nodes.map(({ lat = 0 }) => Math.round(lat * 1e7))));
    pbf.writePackedSVarint(9, deltas(nodes.map(({ lng = 0 }) => Math.round(lng * 1e7))));
    pbf.writePackedVarint(
      10,
      nodes.flatMap((node) => [...pairsOf(node).flat().map(idOf), 0]),
    );
  });

const wayOrRelation = (element: Element, idOf: IdOf): Buffer =>
  encode((pbf) => {
    const { id, refs, members = [] } = element;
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
  });

function block(kind: Kind, elements: Element[]): Buffer {
  const strings = new Map([['', 0]]);
  const idOf: IdOf = (text) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const group = encode((pbf) => {
    if (kind === 'nodes') return pbf.writeBytesField(2, denseNodes(elements, idOf));
    for (const each of elements) pbf.writeBytesField(kind === 'ways' ? 3 : 4, wayOrRelation(each, idOf));
  });
  const table = encode((pbf) => {
    for (const text of strings.keys()) pbf.writeStringField(1, text);
  });
  return encode((pbf) => {
    pbf.writeBytesField(1, table);
    pbf.writeBytesField(2, group);
  });
}

/** Writes an `.osm.pbf`. Each method that adds an element gives its id. */
export class OsmWriter {
  readonly nodes: Element[] = [];
  readonly ways: Element[] = [];
  readonly relations: Element[] = [];
  private readonly junctions = new Map<string, number>();

  node(point: Point, tags?: Tags): number {
    return this.nodes.push({ id: this.nodes.length + 1, ...point, tags });
  }

  /** Ways that pass through one point meet there. */
  way(points: Point[], tags?: Tags): number {
    const refs = points.map((point) => {
      const key = `${point.lat} ${point.lng}`;
      const id = this.junctions.get(key) ?? this.node(point);
      this.junctions.set(key, id);
      return id;
    });
    return this.ways.push({ id: this.ways.length + 1, refs, tags });
  }

  relation(members: Member[], tags: Tags): number {
    return this.relations.push({ id: this.relations.length + 1, members, tags });
  }

  house(point: Point, street?: string, number?: string, postcode?: string, more?: Tags): number {
    const address = { 'addr:street': street, 'addr:housenumber': number, 'addr:postcode': postcode };
    return this.node(point, { ...address, ...more });
  }

  bytes({ date, isRaw, needs = [], kinds = ['nodes', 'ways', 'relations'] }: FileOptions = {}): Buffer {
    const header = encode((pbf) => {
      for (const feature of ['OsmSchema-V0.6', 'DenseNodes', ...needs]) pbf.writeStringField(4, feature);
      if (date) pbf.writeVarintField(32, Date.parse(date) / 1000);
    });
    const blocks = kinds.flatMap((kind) =>
      chunksOf(this[kind], ELEMENTS_A_BLOCK).map((some) => block(kind, some)),
    );
    return Buffer.concat([
      blob('OSMHeader', header, isRaw),
      ...blocks.map((data) => blob('OSMData', data, isRaw)),
    ]);
  }
}
