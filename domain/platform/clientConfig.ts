import type { DistanceUnit } from '../geo/points.ts';
import type { Language } from '../text/languages.ts';

/** Tiles from a server, or shapes that we draw ourselves, as the demo's town is. */
type MapBackground =
  { kind: 'tiles'; url: string; attribution: string } | { kind: 'shapes'; url: string; attribution: string };

/** What every page needs before anyone signs in. */
export interface ClientConfig {
  version: string;
  language: Language;
  distance_unit: DistanceUnit;
  /** What `cost_per_mile` and the other rates for distance are for. */
  rate_unit: DistanceUnit;
  map: MapBackground;
  /** Changes whenever the console's content security policy does. */
  policy_hash: string;
}
