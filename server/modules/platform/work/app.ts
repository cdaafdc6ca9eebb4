import type { Instant } from '../../../../domain/time/instants.ts';
import type { Bus } from '../../../db/bus.ts';
import type { StoreLocation } from '../../../db/location.ts';
import type { Db } from '../../../db/tables.ts';

/** A map that we draw ourselves, in place of tiles. */
export interface MapShapes {
  geojson: string;
  attribution: string;
}

/** What one server process holds. Everything that must outlast it is in the database. */
export interface App {
  db: Db;
  location: StoreLocation;
  bus: Bus;
  clock: () => Instant;
  /** Where people reach this server, with no slash at the end. Links are built on it. */
  publicUrl: string;
  mapShapes?: MapShapes;
}
