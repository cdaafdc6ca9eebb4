import * as z from 'zod';
import { ROLES } from '../access/policy.ts';
import { named } from '../api/shapes.ts';

export const CITY_COUNTERS = [
  'service_areas',
  'way_points',
  'companies',
  'places',
  'users',
  'customers',
] as const;

export const LARGEST_LOGO = 5 * 1024 * 1024;
export const LOGO_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
};

/** Someone who was given a company or an area. */
export const memberReply = named(
  'Member',
  z.object({
    id: z.int(),
    name: z.string(),
    email: z.string(),
    user_type: z.enum(ROLES),
  }),
);
export type Member = z.output<typeof memberReply>;

export const siteCodeReply = named(
  'SiteCode',
  z.object({
    /** What a scan reads. */
    text: z.string(),
    svg: z.string(),
  }),
);
export type SiteCode = z.output<typeof siteCodeReply>;
