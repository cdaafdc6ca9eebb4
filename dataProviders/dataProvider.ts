import type { DataProvider, RaRecord } from 'ra-core';
import simpleRestProvider from 'ra-data-simple-rest';
import { entityNamed } from '../domain/entities/index.ts';
import { API, call, request } from './http.ts';

const rest = simpleRestProvider(API, async (url, init) => {
  const response = await request(url, init);
  return { status: response.status, headers: response.headers, body: '', json: await response.json() };
});

/** Only what the user changed, with the version that they saw, so that a stale edit is refused. */
function changedFields(data: Partial<RaRecord>, previous: Partial<RaRecord> = {}): Partial<RaRecord> {
  const differs = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value ?? null) !== JSON.stringify(previous[name] ?? null);
  return {
    ...Object.fromEntries(Object.entries(data).filter(differs)),
    version: data.version ?? previous.version,
  };
}

const wrapped = (resource: string, fields: object): object => ({ [entityNamed(resource).bodyKey]: fields });

/** ra-data-simple-rest, with bodies wrapped as the API wants them. `choices/<entity>` lists names for a picker. */
export const dataProvider: DataProvider = {
  ...rest,
  create: async (resource, { data }) => ({
    data: await call('POST', `/${resource}`, wrapped(resource, data)),
  }),
  update: async (resource, { id, data, previousData }) => ({
    data: await call('PUT', `/${resource}/${id}`, wrapped(resource, changedFields(data, previousData))),
  }),
};
