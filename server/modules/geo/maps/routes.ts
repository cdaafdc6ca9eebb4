import { addAbortSignal, PassThrough, type Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { type City, city } from '../../../../domain/entities/city.ts';
import { line } from '../../../../domain/entities/fields.ts';
import {
  type CityMap,
  cityMapReply,
  LARGEST_MAP_BYTES,
  mapRegionReply,
} from '../../../../domain/geo/maps.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { transact } from '../../platform/work/work.ts';
import { describeMap } from './describeMap.ts';
import { tooLarge } from './faults.ts';
import { keeperOf } from './MapKeeper.ts';
import { awaitMap, dropMaps } from './mapRows.ts';
import { type Arriving, receiveMap } from './receiveMap.ts';
import { download, knownRegions, type Region, regionsAround } from './regions.ts';

type CityRequest = FastifyRequest<{ Params: { id: number } }>;

const cityOf = (request: CityRequest): Promise<City> =>
  readRecord<City>(readingFor(request), tableSource(city), request.params.id);

const mapOf = (request: CityRequest): Promise<CityMap> =>
  describeMap(request.server.app, request.params.id, languageOf(request));

const mapServerOf = async (request: FastifyRequest): Promise<string> =>
  (await settingsFor(request.server.app)).map_server_url;

const fitting = (regions: readonly Region[] = []): string[] =>
  regions.filter(({ is_too_large }) => !is_too_large).map(({ name }) => name);

/** The request's own stream must outlive a refusal, or the refusal would never be sent. */
function uploadOf(request: FastifyRequest, signal: AbortSignal): Arriving {
  const body = request.body as Readable | undefined;
  const copy = addAbortSignal(signal, new PassThrough());
  const cutOff = (): unknown => request.raw.complete || copy.destroy(new Refusal(409, 'map_upload_cut_off'));
  if (!body) copy.end();
  else if (body.destroyed) cutOff();
  body?.on('close', cutOff).pipe(copy);
  return {
    chunks: copy.on('error', () => {}),
    bytes: Number(request.headers['content-length']) || undefined,
  };
}

/** A plugin of its own, as the body is the file itself, and is too large to hold. */
async function uploadRoute(api: Api): Promise<void> {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', (_request, body, done) => done(null, body));
  api.setErrorHandler(async (error: Error & { statusCode?: number; status?: number }, request) => {
    if ((error.statusCode ?? error.status) !== 413) throw error;
    const { id = 0 } = byId.safeParse(request.params).data ?? {};
    const { location } = await readRecord<City>(readingFor(request), tableSource(city), id);
    throw tooLarge(fitting(knownRegions(await mapServerOf(request), location)));
  });

  api.put(
    '/cities/:id/map',
    {
      config: { ...allow('maps', 'edit'), isLongUpload: true },
      bodyLimit: LARGEST_MAP_BYTES,
      schema: { params: byId, response: { 202: cityMapReply } },
    },
    async (request, reply) => {
      const { id } = await cityOf(request);
      const map = await transact(api.app, viewerOf(request), (work) => awaitMap(work, id, null));
      await receiveMap(api.app, map, async (signal) => uploadOf(request, signal));
      return reply.code(202).send(await mapOf(request));
    },
  );
}

export async function mapRoutes(api: Api): Promise<void> {
  const [read, edit] = [allow('maps', 'read'), allow('maps', 'edit')];
  const schema = { params: byId, response: { 200: cityMapReply } };
  await api.register(uploadRoute);

  api.get('/cities/:id/map', { config: read, schema }, (request) =>
    cityOf(request).then(() => mapOf(request)),
  );

  const regionsOf = async (request: CityRequest): Promise<Region[]> =>
    regionsAround(await mapServerOf(request), (await cityOf(request)).location);

  api.post(
    '/cities/:id/map/regions',
    { config: edit, schema: { params: byId, response: { 200: z.array(mapRegionReply) } } },
    async (request) => (await regionsOf(request)).map(({ url: _, ...region }) => region),
  );

  api.post(
    '/cities/:id/map/download',
    {
      config: edit,
      schema: { params: byId, body: z.object({ region: line() }), response: { 202: cityMapReply } },
    },
    async (request, reply) => {
      const regions = await regionsOf(request);
      const region = regions.find(({ id }) => id === request.body.region);
      if (!region) throw invalid({ region: 'not_around_city' });
      if (region.is_too_large) throw tooLarge(fitting(regions));
      const { id, name, url } = region;
      const map = await transact(api.app, viewerOf(request), (work) =>
        awaitMap(work, request.params.id, { id, name }),
      );
      // Its failure is the map's error.
      receiveMap(api.app, map, (signal) => download(url, signal)).catch(() => {});
      return reply.code(202).send(await mapOf(request));
    },
  );

  async function drop(request: CityRequest, all: boolean): Promise<CityMap> {
    const { id } = await cityOf(request);
    await act(request, (work) => dropMaps(work, id, { all }).then(() => null));
    await keeperOf(api.app).keepUp();
    return mapOf(request);
  }
  api.post('/cities/:id/map/cancel', { config: edit, schema }, (request) => drop(request, false));
  api.delete('/cities/:id/map', { config: edit, schema }, (request) => drop(request, true));
}
