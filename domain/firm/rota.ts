import type { RosteredShift } from '../entities/shift.ts';

export interface RotaDriver {
  id: number;
  name: string;
  rostered_seconds: number;
  clocked_seconds: number;
}

/** One city's week, from Monday. */
export interface Rota {
  days: string[];
  time_zone: string;
  drivers: RotaDriver[];
  /** Each shift that touches the week, open ones too. */
  shifts: RosteredShift[];
}
