import type { Role } from '../access/policy.ts';

export const CITY_COUNTERS = [
  'service_areas',
  'way_points',
  'companies',
  'places',
  'users',
  'customers',
] as const;
export type CityCounters = Record<(typeof CITY_COUNTERS)[number], number>;

/** What a firm needs before its first delivery, in the order that each depends on the last. */
export const SET_UP_STEPS = [
  'cities',
  'service_areas',
  'companies',
  'places',
  'drivers',
  'shifts',
  'orders',
] as const;
export type SetUpStep = (typeof SET_UP_STEPS)[number];

export const LARGEST_LOGO = 5 * 1024 * 1024;
export const LOGO_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
};

/** Someone who was given a company or an area. */
export interface Member {
  id: number;
  name: string;
  email: string;
  user_type: Role;
}

export interface SiteCode {
  /** What a scan reads. */
  text: string;
  svg: string;
}
