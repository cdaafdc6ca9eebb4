import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useRecordContext } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { grantCompanies } from '../../dataProviders/people.ts';
import { isCompanyRole, ROLES } from '../../domain/access/policy.ts';
import { MembersPanel } from '../common/members/MembersPanel.tsx';

const TEXTS = {
  title: 'resources.users.name',
  help: 'network.company_users_help',
  empty: 'network.no_company_users',
  add: 'network.give_access',
  person: 'network.dispatcher_or_observer',
  removal: 'network.revoke_warning',
};

async function grant(user_id: number, companyId: number): Promise<void> {
  await grantCompanies(await call('GET /users/{id}', { params: { id: user_id } }), [companyId]);
}

/** The company's own people: its dispatchers and observers. */
export function UsersTab(): ReactElement {
  const id = Number(useRecordContext()?.id);
  const holders = useQuery({
    queryKey: ['users', 'of company', id],
    queryFn: () => call('GET /companies/{id}/users', { params: { id } }),
    meta: { tables: ['users'] },
  });
  return (
    <MembersPanel
      members={holders}
      roles={ROLES.filter(isCompanyRole)}
      texts={TEXTS}
      add={(userId) => grant(userId, id)}
      remove={({ permission_id }) => call('DELETE /user_permissions/{id}', { params: { id: permission_id } })}
    />
  );
}
