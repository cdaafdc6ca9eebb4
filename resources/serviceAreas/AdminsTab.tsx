import { Button } from '@mui/material';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { required, useRecordContext, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { isAreaRole, ROLES } from '../../domain/access.ts';
import type { Member } from '../../domain/network.ts';
import { CommandDialog } from '../common/CommandDialog.tsx';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { MemberList } from '../common/MemberList.tsx';
import { Panel } from '../common/Panel.tsx';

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
  const translate = useTranslate();
  const { path, admins } = useAdmins();
  const [open, setOpen] = useState<Member | 'add'>();
  const ids = admins.data?.map(({ id }) => id);
  const dialog = {
    failed: 'resources.users.update_failed',
    done: 'common.saved',
    changes: ['users'],
    onClose: () => setOpen(undefined),
  };
  const add = (
    <Button variant="contained" size="small" disabled={!ids} onClick={() => setOpen('add')}>
      {translate('ra.action.add')}
    </Button>
  );
  return (
    <Panel title={translate('tabs.admins')} text={translate('network.admins_help')} action={add}>
      <MemberList members={admins} empty={translate('network.no_admins')} onRemove={setOpen} />
      {ids && open === 'add' && (
        <CommandDialog
          {...dialog}
          title="tabs.admins"
          action="ra.action.add"
          command={({ user_id }) => call('PUT', path, { user_ids: [...ids, user_id] })}
        >
          <PickInput
            source="user_id"
            label="network.manager_or_controller"
            target="users"
            filter={{ user_type: ROLES.filter(isAreaRole) }}
            validate={[required()]}
          />
        </CommandDialog>
      )}
      {ids && typeof open === 'object' && (
        <CommandDialog
          {...dialog}
          title={translate('network.remove_member', { name: open.name })}
          action="ra.action.remove"
          command={() => call('PUT', path, { user_ids: ids.filter((id) => id !== open.id) })}
        >
          {translate('network.last_area_warning')}
        </CommandDialog>
      )}
    </Panel>
  );
}
