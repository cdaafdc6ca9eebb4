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
  removal: 'network.area_removal',
};

function useAdmins(): { id: number; admins: UseQueryResult<Member[]> } {
  const id = Number(useRecordContext()?.id);
  const admins = useQuery({
    queryKey: ['users', 'of area', id],
    queryFn: () => call('GET /service_areas/{id}/admins', { params: { id } }),
    meta: { tables: ['users'] },
  });
  return { id, admins };
}

/** For a table's cell. */
export function AdminNames(): ReactNode {
  return useAdmins()
    .admins.data?.map(({ name }) => name)
    .join(', ');
}

export function AdminsTab(): ReactElement {
  const { id, admins } = useAdmins();
  const ids = admins.data?.map(({ id }) => id) ?? [];
  const save = (user_ids: number[]): Promise<Member[]> =>
    call('PUT /service_areas/{id}/admins', { params: { id }, body: { user_ids } });
  return (
    <MembersPanel
      members={admins}
      roles={ROLES.filter(isAreaRole)}
      texts={TEXTS}
      add={(userId) => save([...ids, userId])}
      remove={(member) => save(ids.filter((each) => each !== member.id))}
    />
  );
}
