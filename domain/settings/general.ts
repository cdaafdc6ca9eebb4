import * as field from '../entities/fields.ts';
import { DISTANCE_UNITS } from '../geo/points.ts';
import { LANGUAGES } from '../text/languages.ts';
import { setting } from './definition.ts';

const OPEN_STREET_MAP_TILES = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';

export const generalSettings = {
  language: setting(field.choice(LANGUAGES), 'en', 'global'),
  fe_distance_unit: setting(field.choice(DISTANCE_UNITS, { meters: 'km' }), 'miles', 'global'),
  rate_distance_unit: setting(field.choice(DISTANCE_UNITS), 'miles', 'global'),
  currency: setting(field.currency(), 'GBP', 'global'),
  map_tile_url: setting(field.url(), OPEN_STREET_MAP_TILES, 'global'),
  map_attribution: setting(field.line(), '© OpenStreetMap contributors', 'global'),
  document_warning_days: setting(field.integer(0, 365), 30, 'global'),
  position_retention_days: setting(field.integer(1, 3650), 30, 'global'),
  proof_retention_days: setting(field.optional(field.integer(1, 3650)), null, 'global'),
};
