import type { Point } from '../../../../domain/geo/points.ts';
import { PER_DEGREE } from '../gazetteer/model.ts';

/** Where each node or way is, in 16 bytes apiece, as a region has tens of millions. Ids must come in rising order. */
export class PointsById {
  private ids = new Float64Array(1024);
  private places = new Int32Array(2 * 1024);
  private count = 0;

  add(id: number, { lat, lng }: Point): void {
    if (this.count === this.ids.length) {
      const [ids, places] = [new Float64Array(2 * this.count), new Int32Array(4 * this.count)];
      ids.set(this.ids);
      places.set(this.places);
      [this.ids, this.places] = [ids, places];
    }
    this.ids[this.count] = id;
    this.places[2 * this.count] = Math.round(lat * PER_DEGREE);
    this.places[2 * this.count++ + 1] = Math.round(lng * PER_DEGREE);
  }

  private get(id: number): Point | undefined {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.ids[middle] as number) < id) low = middle + 1;
      else high = middle;
    }
    if (low === this.count || this.ids[low] !== id) return undefined;
    return {
      lat: (this.places[2 * low] as number) / PER_DEGREE,
      lng: (this.places[2 * low + 1] as number) / PER_DEGREE,
    };
  }

  /** Those that it has. An extract's ways may run on past its edge. */
  all(ids: readonly number[]): Point[] {
    return ids.flatMap((id) => this.get(id) ?? []);
  }
}
