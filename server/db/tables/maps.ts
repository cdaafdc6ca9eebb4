import type { CityMap, MapFacts, MapStage } from '../../../domain/geo/maps.ts';
import type { Pace, TimedStop } from '../../../domain/geo/pace.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

/** A city has at most one that is `ready`, and one that is newer. */
export interface MapRow {
  id: string;
  city_id: number;
  state: 'arriving' | 'building' | 'ready' | 'failed';
  stage: MapStage | null;
  progress: number;
  region: NonNullable<CityMap['in_use']>['region'];
  bytes: number;
  /** The city's, when the map came. Every server builds it alike from these. */
  centre: Point;
  country: string;
  facts: MapFacts | null;
  error: { code: string; params: Record<string, string | number> } | null;
  created_at: Instant;
  /** By the database's clock: when the server that is taking in the file last said so. */
  heard_at: Instant;
}

export interface MapTables {
  maps: Table<MapRow>;
  /** A map's file, in pieces that are small enough to be uploads like any other. */
  map_parts: Table<{ map_id: string; part: number; file: string; content: Uint8Array | null }>;
  /** Orders' trips that were estimated while their router was away. One that came after the pickup set pay, but no quote. */
  estimated_prices: Table<{ order_id: number; pickup: Point; delivery: Point; is_quoted: boolean }>;
  paces: Table<{ city_id: number; pace: Pace }>;
  /** What a city's pace is learnt from. `late_seconds` is how long after its first ETA a drop-off was reached. */
  timed_stops: Table<
    TimedStop & { stop_id: number; city_id: number; closed_at: Instant; late_seconds: number | null }
  >;
  /** Kept by a trigger, until they have been learnt from. */
  'scheduler.finished_stops': Table<{ stop_id: number }>;
}
