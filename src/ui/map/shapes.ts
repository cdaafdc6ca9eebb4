import type { FeatureCollection, Geometry, Position } from 'geojson';
import L from 'leaflet';

/** Shapes are kept in the pixels of this zoom, and scaled to any other. */
export const BASE_ZOOM = 15;

export interface Shape {
  layer: string;
  kind: string;
  name?: string;
  bounds: L.Bounds;
  path: Path2D;
  isArea: boolean;
  /** Where its name goes: the point itself, or the middle of a line's longest straight. */
  anchor: { at: L.Point; angle: number; room: number };
}

function linesOf(geometry: Geometry): Position[][] {
  if (geometry.type === 'Point') return [[geometry.coordinates]];
  if (geometry.type === 'LineString') return [geometry.coordinates];
  if (geometry.type === 'MultiPolygon') return geometry.coordinates.flat();
  return geometry.type === 'Polygon' || geometry.type === 'MultiLineString' ? geometry.coordinates : [];
}

function anchorOn(points: L.Point[], first: L.Point): Shape['anchor'] {
  let anchor = { at: first, angle: 0, room: 0 };
  let from = first;
  for (const to of points) {
    const room = from.distanceTo(to);
    if (room > anchor.room)
      anchor = { at: from.add(to).divideBy(2), angle: Math.atan((to.y - from.y) / (to.x - from.x)), room };
    from = to;
  }
  return anchor;
}

/** A canvas holds too few digits for the world's pixels, so all is measured from `origin`, a point in town. */
export function projectShapes({ features }: FeatureCollection): { origin: L.Point; shapes: Shape[] } {
  const project = ([lng = 0, lat = 0]: Position): L.Point =>
    L.CRS.EPSG3857.latLngToPoint(L.latLng(lat, lng), BASE_ZOOM);
  const origin = project((features[0] && linesOf(features[0].geometry)[0]?.[0]) ?? []).round();

  const shapes = features.flatMap(({ geometry, properties }): Shape[] => {
    const lines = linesOf(geometry).map((line) => line.map((position) => project(position).subtract(origin)));
    const [points = []] = lines;
    if (!points[0]) return [];
    const path = new Path2D();
    for (const line of lines)
      for (const [index, { x, y }] of line.entries()) path[index ? 'lineTo' : 'moveTo'](x, y);
    const { layer, class: kind, name } = properties ?? {};
    const isArea = geometry.type.endsWith('Polygon');
    return [
      {
        layer,
        kind,
        name,
        path,
        isArea,
        bounds: L.bounds(lines.flat()),
        anchor: anchorOn(points, points[0]),
      },
    ];
  });
  return { origin, shapes };
}
