import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { required, useRecordContext, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { isCompanyRole, ROLES } from '../../domain/access.ts';
import type { Member } from '../../domain/network.ts';
import { CommandDialog } from '../common/CommandDialog.tsx';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { MemberList } from '../common/MemberList.tsx';
import { Panel } from '../common/Panel.tsx';

type Holder = Member & { permission_id: number };

async function grant(user_id: number, companyId: unknown): Promise<void> {
  const { user_type } = await call<Member>('GET', `/users/${user_id}`);
  await call('POST', '/user_permissions', { user_id, role: user_type, companies: [companyId] });
}

/** The company's own people: its dispatchers and observers. */
export function UsersTab(): ReactElement {
  const translate = useTranslate();
  const id = useRecordContext()?.id;
  const holders = useQuery({
    queryKey: ['users', 'of company', id],
    queryFn: () => call<Holder[]>('GET', `/companies/${id}/users`),
    meta: { tables: ['users'] },
  });
  const [open, setOpen] = useState<Holder | 'add'>();
  const dialog = {
    failed: 'resources.users.update_failed',
    done: 'common.saved',
    changes: ['users'],
    onClose: () => setOpen(undefined),
  };
  const add = (
    <Button variant="contained" size="small" onClick={() => setOpen('add')}>
      {translate('ra.action.add')}
    </Button>
  );
  return (
    <Panel
      title={translate('resources.users.name', { smart_count: 2 })}
      text={translate('network.company_users_help')}
      action={add}
    >
      <MemberList members={holders} empty={translate('network.no_company_users')} onRemove={setOpen} />
      {open === 'add' && (
        <CommandDialog
          {...dialog}
          title="network.give_access"
          action="ra.action.add"
          command={({ user_id }) => grant(user_id, id)}
        >
          <PickInput
            source="user_id"
            label="network.dispatcher_or_observer"
            target="users"
            filter={{ user_type: ROLES.filter(isCompanyRole) }}
            validate={[required()]}
          />
        </CommandDialog>
      )}
      {typeof open === 'object' && (
        <CommandDialog
          {...dialog}
          title={translate('network.remove_member', { name: open.name })}
          action="ra.action.remove"
          command={() => call('DELETE', `/user_permissions/${open.permission_id}`)}
        >
          {translate('network.revoke_warning')}
        </CommandDialog>
      )}
    </Panel>
  );
}
