// Where `waybill plan` gets the travel times of a problem that has none. They are a router's own, with no city's pace.

import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoize } from '../../../../../domain/collections/memoize.ts';
import { boxAround, boxHolds } from '../../../../../domain/geo/boxes.ts';
import { LARGEST_MAP_BYTES } from '../../../../../domain/geo/maps.ts';
import type { Point } from '../../../../../domain/geo/points.ts';
import { modeOf, speedOf, type TravelMode } from '../../../../../domain/geo/travel.ts';
import { InvalidProblem } from '../../../../planning/routes/validateProblem.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { describeFailure } from '../../../platform/texts/texts.ts';
import { asMapFault, tooLarge } from '../../maps/faults.ts';
import { readBlocks } from '../../osm/readBlocks.ts';
import { hasRouter } from '../../router/binaries.ts';
import { buildRoads } from '../../router/buildRoads.ts';
import { RouterProcess } from '../../router/RouterProcess.ts';
import { estimateMatrix } from '../../travel/estimateMatrix.ts';
import { fetchMatrix } from '../../travel/fetchMatrix.ts';
import { osrm } from '../../travel/osrm.ts';
import { type Router, RouterDown } from '../../travel/router.ts';
import { overHttp, valhalla } from '../../travel/valhalla.ts';
import type { Measure } from './places.ts';

/** A map with nothing so near to a problem's first place is another town's. */
const NEAR_METRES = 5000;

export const byEstimate: Measure = (points, vehicle) => estimateMatrix(points, speedOf(vehicle));

/** Profiles that take the same ways share a matrix. */
function measureWith(routerFor: (mode: TravelMode, point: Point) => Promise<Router>): Measure {
  const matrixFor = memoize(
    async (mode: TravelMode, points: readonly Point[]) =>
      points[0] ? fetchMatrix(await routerFor(mode, points[0]), points, {}) : estimateMatrix([], 1),
    (mode) => mode,
  );
  return (points, vehicle) => matrixFor(modeOf(vehicle), points);
}

/** An address does not say whose it is, so Valhalla's way of asking is tried, and then OSRM's. */
export const byRouter = (address: string): Measure =>
  measureWith(async (mode, point) => {
    const router = valhalla(overHttp(address), mode);
    return router.table([point], [point]).then(
      () => router,
      (error: unknown) =>
        error instanceof RouterDown && /^HTTP/.test(`${error.params.cause}`)
          ? osrm(address)
          : Promise.reject(error),
    );
  });

/** Valhalla takes a file that is cut short, and gives no cause for one that it refuses. */
async function checkMap(file: string, point: Point, signal: AbortSignal): Promise<void> {
  const around = boxAround(point, NEAR_METRES);
  let isCovered = false;
  await readBlocks(file, (elements) => {
    signal.throwIfAborted();
    isCovered ||= elements.some(
      (each) => each.type === 'node' && boxHolds(around, { lat: each.lat, lng: each.lon }),
    );
  });
  if (!isCovered) throw new Refusal(422, 'map_not_here', { ...point });
}

async function buildFrom(file: string, tiles: string, point: Point, signal: AbortSignal): Promise<void> {
  try {
    if (!hasRouter()) throw new Refusal(409, 'map_no_router');
    if ((await stat(file)).size > LARGEST_MAP_BYTES) throw tooLarge();
    await checkMap(file, point, signal);
    await buildRoads(file, tiles, { signal });
  } catch (error) {
    signal.throwIfAborted();
    throw new InvalidProblem(`${file}: ${describeFailure(asMapFault(error))}`);
  }
}

/** The map's roads are built in a folder that lasts as long as `use`, and only if it asks for a time. */
export async function byMap<T>(
  file: string,
  signal: AbortSignal,
  use: (measure: Measure) => Promise<T>,
): Promise<T> {
  const tiles = await mkdtemp(join(tmpdir(), 'waybill-map-'));
  let router: RouterProcess | undefined;
  let starting: Promise<RouterProcess> | undefined;
  async function start(point: Point): Promise<RouterProcess> {
    await buildFrom(file, tiles, point, signal);
    router = new RouterProcess(tiles);
    return router;
  }
  async function routerFor(mode: TravelMode, point: Point): Promise<Router> {
    starting ??= start(point);
    return valhalla(await starting, mode);
  }
  try {
    return await use(measureWith(routerFor));
  } finally {
    router?.close();
    await rm(tiles, { recursive: true, force: true, maxRetries: 3 });
  }
}
