import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useRecordContext } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { isCompanyRole, ROLES } from '../../domain/access/policy.ts';
import type { Member } from '../../domain/firm/network.ts';
import { MembersPanel } from '../common/members/MembersPanel.tsx';

type Holder = Member & { permission_id: number };

const TEXTS = {
  title: 'resources.users.name',
  help: 'network.company_users_help',
  empty: 'network.no_company_users',
  add: 'network.give_access',
  person: 'network.dispatcher_or_observer',
  removal: 'network.revoke_warning',
};

async function grant(user_id: number, companyId: unknown): Promise<void> {
  const { user_type } = await call<Member>('GET', `/users/${user_id}`);
  await call('POST', '/user_permissions', { user_id, role: user_type, companies: [companyId] });
}

/** The company's own people: its dispatchers and observers. */
export function UsersTab(): ReactElement {
  const id = useRecordContext()?.id;
  const holders = useQuery({
    queryKey: ['users', 'of company', id],
    queryFn: () => call<Holder[]>('GET', `/companies/${id}/users`),
    meta: { tables: ['users'] },
  });
  return (
    <MembersPanel
      members={holders}
      roles={ROLES.filter(isCompanyRole)}
      texts={TEXTS}
      add={(userId) => grant(userId, id)}
      remove={({ permission_id }) => call('DELETE', `/user_permissions/${permission_id}`)}
    />
  );
}
