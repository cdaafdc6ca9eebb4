// Geofabrik, or a mirror of it, has an extract of each region. Nothing here is called until an admin asks.

import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { type Box, boxHolds, boxOf, metresAcross } from '../../../../domain/geo/boxes.ts';
import { LARGEST_MAP_BYTES, type MapRegion } from '../../../../domain/geo/maps.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { VERSION } from '../../../runtime/version.ts';
import { callService, causeOfFetch, ServiceFailure } from '../../platform/outside/callService.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { under } from '../travel/router.ts';
import type { Arriving } from './receiveMap.ts';

const ANSWER_MS = 15_000;
/** A download that brings nothing for so long has stalled. */
const STALLED_MS = 60_000;
const headers = { 'user-agent': `Waybill/${VERSION}` };

const rings = z.array(z.array(z.tuple([z.number(), z.number()], z.number())).min(4)).min(1);
const feature = z.object({
  properties: z.object({
    id: z.string(),
    name: z.string(),
    urls: z.object({ pbf: z.url({ protocol: /^https?$/ }) }),
  }),
  geometry: z.discriminatedUnion('type', [
    z.object({ type: z.literal('MultiPolygon'), coordinates: z.array(rings).min(1) }),
    z.object({ type: z.literal('Polygon'), coordinates: rings }),
  ]),
});
type Feature = z.output<typeof feature>;

/** An entry in a form that we do not know is passed over. */
const index = z.object({ features: z.array(feature.nullable().catch(null)) });

export type Region = MapRegion & { url: string };

/** Geofabrik blocks those who ask too often. */
const found = new LRUCache<string, Region[]>({ max: 100, ttl: 6 * 3_600_000 });
const keyOf = (server: string, { lat, lng }: Point): string => [server, lat, lng].join();

const unreachable = (cause: string): Refusal => new Refusal(409, 'map_server_failed', { cause });

function boxOfFeature({ geometry }: Feature): Box {
  const corners = geometry.type === 'Polygon' ? geometry.coordinates.flat() : geometry.coordinates.flat(2);
  return boxOf(corners.map(([lng, lat]) => ({ lat, lng })) as [Point]);
}

async function regionOf({ properties: { id, name, urls } }: Feature): Promise<Region> {
  const reply = await fetch(urls.pbf, {
    method: 'HEAD',
    headers,
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch(() => null);
  const bytes = (reply?.ok && Number(reply.headers.get('content-length'))) || null;
  return {
    id,
    name: name.replace(/<[^>]*>/g, ' '),
    url: urls.pbf,
    bytes,
    is_too_large: (bytes ?? 0) > LARGEST_MAP_BYTES,
  };
}

/** What an earlier `regionsAround` gave, without asking again. */
export const knownRegions = (server: string, point: Point): Region[] | undefined =>
  found.get(keyOf(server, point));

/** The regions that hold the point, the smallest first. */
export async function regionsAround(server: string, point: Point): Promise<Region[]> {
  const known = knownRegions(server, point);
  if (known) return known;
  const { features } = await callService({
    url: under(server, '/index-v1.json'),
    headers,
    answer: index,
    timeoutSeconds: 60,
  }).catch((error: unknown) =>
    Promise.reject(error instanceof ServiceFailure ? unreachable(error.reason) : error),
  );
  const holding = features
    .flatMap((each) => (each ? [{ ...each, box: boxOfFeature(each) }] : []))
    .filter(
      ({ box, geometry }) => boxHolds(box, point) && booleanPointInPolygon([point.lng, point.lat], geometry),
    )
    .sort((a, b) => metresAcross(a.box) - metresAcross(b.box));
  const regions = await Promise.all(holding.map(regionOf));
  found.set(keyOf(server, point), regions);
  return regions;
}

async function checksumAt(url: string, signal: AbortSignal): Promise<string | undefined> {
  const reply = await fetch(`${url}.md5`, { headers, signal }).catch(() => null);
  return reply?.ok ? /^[\da-f]{32}\b/.exec(await reply.text())?.[0] : undefined;
}

/** It is tried once, as repeated downloads get an address blocked. */
export async function download(url: string, stopping: AbortSignal): Promise<Arriving> {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), STALLED_MS).unref();
  const signal = AbortSignal.any([stopping, stall.signal]);
  const failure = (error: unknown): Refusal =>
    unreachable(stall.signal.aborted ? 'ETIMEDOUT' : causeOfFetch(error));
  const reply = await fetch(url, { headers, signal }).catch((error: unknown) =>
    Promise.reject(failure(error)),
  );
  if (!reply.ok) throw unreachable(`HTTP ${reply.status}`);

  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of reply.body ?? []) {
        timer.refresh();
        yield chunk;
      }
    } catch (error) {
      throw failure(error);
    } finally {
      clearTimeout(timer);
    }
  }
  // The latest file is a redirect to a dated one, and it is that one's checksum that must fit.
  const md5 = await checksumAt(reply.url, signal);
  return { chunks: chunks(), bytes: Number(reply.headers.get('content-length')) || undefined, md5 };
}
