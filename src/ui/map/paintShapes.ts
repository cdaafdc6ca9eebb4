import type { Shape } from './shapes.ts';

type Pen = CanvasRenderingContext2D;

const WATER = '#b3d4ea';
/** By `layer/class`, or else by layer. */
const FILLS: Record<string, string> = {
  landuse: '#e9e6df',
  'landuse/retail': '#f0e0d6',
  'landuse/industrial': '#e2dfe6',
  park: '#cfe5c3',
  'park/wood': '#c6dcbd',
  water: WATER,
  building: '#d9d3c9',
};

interface RoadLook {
  fill: string;
  edge: string;
  /** In pixels at the base zoom. */
  width: number;
}

const STREET: RoadLook = { fill: '#ffffff', edge: '#d8d4cb', width: 4 };
const LANE: RoadLook = { ...STREET, width: 1.6 };
const ROADS: Record<string, RoadLook> = {
  service: LANE,
  pedestrian: LANE,
  tertiary: { ...STREET, edge: '#cbc6ba', width: 5.5 },
  secondary: { fill: '#fffaea', edge: '#d5cbab', width: 6.5 },
  primary: { fill: '#fde9b5', edge: '#dcc07c', width: 8 },
  motorway: { fill: '#f7cfa0', edge: '#d9a468', width: 9 },
};

/** Each kind of place is named from this scale on, in letters of this size. */
const PLACES: Record<string, [fromScale: number, size: number]> = {
  city: [0, 17],
  suburb: [0.5, 12],
  village: [0.25, 12],
};
const SMALL_PLACE = [1, 11] as const;
const STREET_NAMES_FROM = 2;

function stroke(pen: Pen, { path }: Shape, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

function paintGround(pen: Pen, shape: Shape, scale: number): void {
  const fill = FILLS[`${shape.layer}/${shape.kind}`] ?? FILLS[shape.layer];
  if (shape.isArea && fill && (shape.layer !== 'building' || scale >= 1)) {
    pen.fillStyle = fill;
    pen.fill(shape.path, 'evenodd');
  }
  if (shape.layer === 'waterway') stroke(pen, shape, WATER, shape.kind === 'stream' ? 1.2 : 4);
  if (shape.layer === 'rail') stroke(pen, shape, '#b4b2b8', 1.4 / Math.sqrt(scale));
}

/** All the edges go down before any surface, so that roads run into each other at a junction. */
function paintRoads(pen: Pen, shapes: Shape[], scale: number): void {
  const roads = shapes
    .map((shape) => ({ shape, ...(ROADS[shape.kind] ?? STREET) }))
    .filter(({ width }) => width * scale >= 0.9)
    .sort((a, b) => a.width - b.width);
  const slimming = scale ** -0.2;
  for (const { shape, edge, width } of roads) stroke(pen, shape, edge, width * slimming + 1.4 / scale);
  for (const { shape, fill, width } of roads) stroke(pen, shape, fill, width * slimming);
}

function paintName(pen: Pen, { layer, kind, name, anchor }: Shape, scale: number, family: string): void {
  const isPlace = layer === 'place';
  const [fromScale, size] = isPlace ? (PLACES[kind] ?? SMALL_PLACE) : [STREET_NAMES_FROM, 10.5];
  if (!name || scale < fromScale || !(isPlace || layer === 'road')) return;
  pen.font = `${isPlace ? 600 : 450} ${size}px ${family}`;
  if (!isPlace && pen.measureText(name).width > anchor.room * scale) return;

  pen.save();
  pen.translate(anchor.at.x, anchor.at.y);
  pen.rotate(anchor.angle);
  pen.scale(1 / scale, 1 / scale);
  Object.assign(pen, {
    strokeStyle: '#ffffffd9',
    lineWidth: 3,
    fillStyle: kind === 'park' ? '#47703f' : '#5f6672',
  });
  pen.strokeText(name, 0, 0);
  pen.fillText(name, 0, 0);
  pen.restore();
}

/** `pen` draws in the base zoom's pixels, each of which is `scale` pixels on the screen. */
export function paintShapes(pen: Pen, shapes: Shape[], scale: number): void {
  Object.assign(pen, { lineCap: 'round', lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' });
  for (const shape of shapes) paintGround(pen, shape, scale);
  paintRoads(
    pen,
    shapes.filter(({ layer }) => layer === 'road'),
    scale,
  );
  const { fontFamily } = getComputedStyle(document.body);
  for (const shape of shapes) paintName(pen, shape, scale, fontFamily);
}
