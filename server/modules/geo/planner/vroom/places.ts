import type { Point } from '../../../../../domain/geo/points.ts';
import { TRANSPORT_TYPES, type TransportType, type Vehicle } from '../../../../../domain/geo/travel.ts';
import { newMatrix, type Travel, UNREACHABLE } from '../../../../planning/routes/problem.ts';
import { InvalidProblem } from '../../../../planning/routes/validateProblem.ts';
import type { VroomInput } from './input.ts';

/** Waybill's own names, and those of the routers that VROOM is used with. */
const PROFILES = new Map<string, TransportType>([
  ...TRANSPORT_TYPES.map((type): [string, TransportType] => [type, type]),
  ...(['auto', 'driving', 'driving-car'].map((name) => [name, 'car']) as [string, TransportType][]),
  ...(['truck', 'driving-hgv'].map((name) => [name, 'van']) as [string, TransportType][]),
  ...(['bike', 'cycling', 'cycling-regular'].map((name) => [name, 'bicycle']) as [string, TransportType][]),
  ...(['walking', 'pedestrian', 'foot-walking'].map((name) => [name, 'foot']) as [string, TransportType][]),
]);

/** A null means that there is no way, as routers write it. */
function readMatrix(name: string, rows: unknown[][], size: number, gaps?: Int32Array): Int32Array {
  if (rows.length !== size || rows.some((row) => row.length !== size)) {
    throw new InvalidProblem(`${name}: must have ${size} rows of ${size} numbers`);
  }
  const matrix = newMatrix(size);
  for (const [from, row] of rows.entries()) {
    for (let to = 0; to < size; to++) {
      const value = row[to] ?? UNREACHABLE;
      if (typeof value !== 'number' || value < 0)
        throw new InvalidProblem(`${name}[${from}][${to}]: must be a number from 0 up, or null`);
      matrix[from * size + to] = Math.min(Math.round(value), UNREACHABLE);
      if (gaps && value >= UNREACHABLE) gaps[from * size + to] = UNREACHABLE;
    }
  }
  return matrix;
}

/** Gives the times between points, for a problem that has no matrices. */
export type Measure = (points: readonly Point[], vehicle: Vehicle) => Promise<Travel>;

/** Numbers the places of a problem: by their indexes if it has matrices, and else by their coordinates. */
export class Places {
  private readonly points: Point[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly size: number;

  constructor(
    private readonly matrices: VroomInput['matrices'],
    private readonly measure: Measure,
  ) {
    this.size = Math.min(...Object.values(matrices ?? {}).map(({ durations }) => durations.length));
  }

  get areMeasured(): boolean {
    return this.size === Infinity;
  }

  /** `name` is the path of the location's key. Undefined if it has neither form. */
  find(name: string, location?: [number, number], index?: number): number | undefined {
    if (!location && index === undefined) return undefined;
    if (!this.areMeasured) {
      if (index === undefined) throw new InvalidProblem(`${name}_index: is needed with matrices`);
      if (index >= this.size)
        throw new InvalidProblem(`${name}_index: ${index} is outside the matrix of size ${this.size}`);
      return index;
    }
    if (!location) throw new InvalidProblem(`${name}_index: needs matrices`);
    const [lng, lat] = location;
    if (!this.numbers.has(`${location}`)) this.numbers.set(`${location}`, this.points.push({ lat, lng }) - 1);
    return this.numbers.get(`${location}`);
  }

  /** Call once every place has been found. */
  async travel(profile: string): Promise<Travel> {
    if (this.areMeasured) {
      const transport_type = PROFILES.get(profile);
      if (!transport_type)
        throw new InvalidProblem(
          `Profile ${JSON.stringify(profile)} needs matrices, or must be one of ${TRANSPORT_TYPES.join(', ')}`,
        );
      return this.measure(this.points, { transport_type, speed: null });
    }
    const given = new Map(Object.entries(this.matrices ?? {})).get(profile);
    if (!given) throw new InvalidProblem(`matrices: has none for profile ${JSON.stringify(profile)}`);
    const size = given.durations.length;
    const durations = readMatrix(`matrices.${profile}.durations`, given.durations, size);
    const [distances, costs] = (['distances', 'costs'] as const).map((key) => {
      const rows = given[key];
      return rows && readMatrix(`matrices.${profile}.${key}`, rows, size, durations);
    });
    return { size, durations, distances, costs };
  }
}
