import type { ClientConfig } from '../../../../domain/platform/clientConfig.ts';
import { VERSION } from '../../../runtime/version.ts';
import { pagePolicy } from '../routes/pagePolicy.ts';
import { hashToken } from '../secrets/tokens.ts';
import type { App } from '../work/app.ts';
import { settingsFor } from './settingsFor.ts';

export async function clientConfig(app: App): Promise<ClientConfig> {
  const settings = await settingsFor(app);
  return {
    version: VERSION,
    policy_hash: hashToken(pagePolicy('admin', settings)),
    language: settings.language,
    distance_unit: settings.fe_distance_unit,
    rate_unit: settings.rate_distance_unit,
    map: app.mapShapes
      ? { kind: 'shapes', url: '/api/v2/map_shapes', attribution: app.mapShapes.attribution }
      : { kind: 'tiles', url: settings.map_tile_url, attribution: settings.map_attribution },
  };
}
