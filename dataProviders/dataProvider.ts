import type { DataProvider, RaRecord } from 'ra-core';
import simpleRestProvider from 'ra-data-simple-rest';
import { API } from '../domain/api/calls.ts';
import { entityNamed } from '../domain/entities/index.ts';
import { request } from './http.ts';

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

async function save<R>(method: string, url: string, resource: string, fields: object): Promise<{ data: R }> {
  const body = JSON.stringify({ [entityNamed(resource).bodyKey]: fields });
  return { data: await (await request(url, { method, body })).json() };
}

/** ra-data-simple-rest, with bodies wrapped as the API wants them. `choices/<entity>` lists names for a picker. */
export const dataProvider: DataProvider = {
  ...rest,
  create: (resource, { data }) => save('POST', `${API}/${resource}`, resource, data),
  update: (resource, { id, data, previousData }) =>
    save('PUT', `${API}/${resource}/${id}`, resource, changedFields(data, previousData)),
};
