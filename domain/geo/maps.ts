import * as z from 'zod';
import { named } from '../api/shapes.ts';

export const LARGEST_MAP_MB = 600;
export const LARGEST_MAP_BYTES = LARGEST_MAP_MB * 2 ** 20;

/** Addresses farther than this from a city's pin are other towns'. */
export const REACH_METRES = 60_000;

const MAP_STAGES = ['uploading', 'downloading', 'addresses', 'roads'] as const;
export type MapStage = (typeof MAP_STAGES)[number];

/** What a map's file turned out to hold. */
const mapFacts = z.object({
  addresses: z.int(),
  streets: z.int(),
  places: z.int(),
  /** The date of its data, if the file says. */
  data_at: z.iso.datetime().nullable(),
  coverage: z.object({ south: z.number(), west: z.number(), north: z.number(), east: z.number() }),
});
export type MapFacts = z.output<typeof mapFacts>;

export const cityMapReply = named(
  'CityMap',
  z.object({
    /** Of the newest map. While that builds, and if it fails, `in_use` goes on working. */
    state: z.enum(['none', 'building', 'ready', 'failed']),
    stage: z.enum(MAP_STAGES).nullable(),
    /** From 0 to 1. */
    progress: z.number(),
    addresses: z.int(),
    error: z.string().nullable(),
    in_use: mapFacts
      .extend({
        /** Null if it was uploaded. */
        region: z.object({ id: z.string(), name: z.string() }).nullable(),
        bytes: z.int(),
        added_at: z.iso.datetime(),
      })
      .nullable(),
    /** False where this server cannot run the router, and so has the map's addresses but not its roads. */
    has_router: z.boolean(),
  }),
);
export type CityMap = z.output<typeof cityMapReply>;

export const mapRegionReply = named(
  'MapRegion',
  z.object({ id: z.string(), name: z.string(), bytes: z.int().nullable(), is_too_large: z.boolean() }),
);
export type MapRegion = z.output<typeof mapRegionReply>;
