import type { LatLng } from 'leaflet';
import type { Point } from '../../../domain/geo/points.ts';

/** Where a click or a drag ended, to a tenth of a metre. */
export function rounded(position: LatLng): Point {
  const { lat, lng } = position.wrap();
  return { lat: Number(lat.toFixed(6)), lng: Number(lng.toFixed(6)) };
}
