import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useRecordContext } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { isAreaRole, ROLES } from '../../domain/access/policy.ts';
import type { Member } from '../../domain/firm/network.ts';
import { MembersPanel } from '../common/members/MembersPanel.tsx';

const TEXTS = {
  title: 'tabs.admins',
  help: 'network.admins_help',
  empty: 'network.no_admins',
  add: 'tabs.admins',
  person: 'network.manager_or_controller',
  removal: 'network.last_area_warning',
};

function useAdmins(): { path: string; admins: UseQueryResult<Member[]> } {
  const path = `/service_areas/${useRecordContext()?.id}/admins`;
  const admins = useQuery({
    queryKey: ['users', path],
    queryFn: () => call<Member[]>('GET', path),
    meta: { tables: ['users'] },
  });
  return { path, admins };
}

/** For a table's cell. */
export function AdminNames(): ReactNode {
  return useAdmins()
    .admins.data?.map(({ name }) => name)
    .join(', ');
}

export function AdminsTab(): ReactElement {
  const { path, admins } = useAdmins();
  const ids = admins.data?.map(({ id }) => id) ?? [];
  return (
    <MembersPanel
      members={admins}
      roles={ROLES.filter(isAreaRole)}
      texts={TEXTS}
      add={(userId) => call('PUT', path, { user_ids: [...ids, userId] })}
      remove={(member) => call('PUT', path, { user_ids: ids.filter((id) => id !== member.id) })}
    />
  );
}
