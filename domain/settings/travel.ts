import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

const address = field.optional(field.url());

export const travelSettings = {
  /** `estimate` means no outside router: a city that has a map goes by that. */
  travel_source: setting(field.choice(['estimate', 'osrm', 'valhalla']), 'estimate', 'global'),
  router_url: setting(address, null, 'global'),
  router_bicycle_url: setting(address, null, 'global'),
  router_foot_url: setting(address, null, 'global'),
  map_server_url: setting(field.url(), 'https://download.geofabrik.de', 'global'),
};
