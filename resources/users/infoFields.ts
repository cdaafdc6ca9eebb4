import type { Role } from '../../domain/access.ts';

const EVERYONE = ['first_name', 'last_name', 'email', 'mobile', 'city_id', 'language', 'status'];
const DRIVERS = ['way_point_id', 'transport_type', 'capacity', 'speed'];

export const infoFields = (role: Role): string[] =>
  role === 'driver' ? [...EVERYONE, ...DRIVERS] : EVERYONE;
