import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { SettingOwner } from '../domain/settings/definition.ts';
import type { SettingNode } from '../domain/settings/index.ts';
import { mayI } from './authProvider.ts';
import { call } from './http.ts';
import { queryClient } from './queryClient.ts';

const keyOf = ({ level, owner_id }: SettingOwner): unknown[] => ['object_settings', level, owner_id];

/** A merchant's clerk has only their company's settings for recipients. */
const hasAll = (): boolean => mayI('settings', 'read');

export function useSettingNodes(owner: SettingOwner): UseQueryResult<SettingNode[]> {
  return useQuery({
    queryKey: keyOf(owner),
    queryFn: () =>
      hasAll()
        ? call('GET /object_settings', { query: owner })
        : call('GET /companies/{id}/recipient_settings', { params: { id: owner.owner_id } }),
    meta: { tables: ['object_settings'] },
  });
}

/** Saves all of the values or none. A null goes back to the inherited value. One that changed since `seen` is stale. */
export async function saveSettings(
  owner: SettingOwner,
  object_settings: Record<string, unknown>,
  seen: readonly SettingNode[],
): Promise<void> {
  const versions = Object.fromEntries(seen.map(({ code, version }) => [code, version]));
  const body = { object_settings, versions };
  const saved = hasAll()
    ? call('PUT /object_settings', { query: owner, body })
    : call('PUT /companies/{id}/recipient_settings', { params: { id: owner.owner_id }, body });
  queryClient.setQueryData(keyOf(owner), await saved);
}
