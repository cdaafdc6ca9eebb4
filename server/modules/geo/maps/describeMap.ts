import type { CityMap } from '../../../../domain/geo/maps.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { MapRow } from '../../../db/tables/maps.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { hasRouter } from '../router/binaries.ts';
import { loadedMapOf } from './loadedMaps.ts';
import { keeperOf } from './MapKeeper.ts';

type Standing = Pick<MapRow, 'stage' | 'progress' | 'error'> & Pick<CityMap, 'state'>;

const NONE: Standing = { state: 'none', stage: null, progress: 0, error: null };

/** A map that is ready in the store may not be here yet, as on a new server or after a restore. */
function standingOf(app: App, map: MapRow): Standing {
  if (map.state === 'failed') return { ...NONE, state: 'failed', error: map.error };
  if (map.state !== 'ready') return { ...map, state: 'building' };
  if (loadedMapOf(app, map.city_id)?.id === map.id) return { ...map, state: 'ready' };
  const { build, fault } = keeperOf(app).stateOf(map.id);
  return fault
    ? { ...NONE, state: 'failed', error: fault }
    : { ...NONE, state: 'building', stage: 'addresses', ...build };
}

export async function describeMap(app: App, cityId: number, language: Language): Promise<CityMap> {
  const maps = await app.db.selectFrom('maps').selectAll().where('city_id', '=', cityId).execute();
  const ready = maps.find(({ state }) => state === 'ready');
  const newest = maps.find(({ state }) => state !== 'ready') ?? ready;
  const { state, stage, progress, error } = newest ? standingOf(app, newest) : NONE;
  return {
    ...{ state, stage, progress: Math.round(progress * 100) / 100 },
    addresses: ready?.facts?.addresses ?? 0,
    error: error && translate(language, `errors.${error.code}`, error.params),
    in_use: ready?.facts
      ? { ...ready.facts, region: ready.region, bytes: ready.bytes, added_at: ready.created_at }
      : null,
    has_router: hasRouter(),
  };
}
