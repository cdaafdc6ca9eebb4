import { Button } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { required, useTranslate } from 'react-admin';
import type { Role } from '../../../domain/access/policy.ts';
import type { Member } from '../../../domain/firm/network.ts';
import { CommandDialog } from '../commands/CommandDialog.tsx';
import { PickInput } from '../inputs/PickInput.tsx';
import { EmptyState } from '../layout/EmptyState.tsx';
import { Loaded } from '../layout/Loaded.tsx';
import { Panel } from '../layout/Panel.tsx';
import { MemberList } from './MemberList.tsx';

interface Props<M> {
  members: UseQueryResult<M[]>;
  /** Whom it may be given to. */
  roles: Role[];
  /** The keys of its texts. */
  texts: Record<'title' | 'help' | 'empty' | 'add' | 'person' | 'removal', string>;
  add: (userId: number) => Promise<unknown>;
  remove: (member: M) => Promise<unknown>;
}

/** The people who were given a company or an area, and the dialogs that change them. */
export function MembersPanel<M extends Member>({
  members,
  roles,
  texts,
  add,
  remove,
}: Props<M>): ReactElement {
  const translate = useTranslate();
  const [open, setOpen] = useState<M | 'add'>();
  const dialog = {
    failed: 'resources.users.update_failed',
    done: 'common.saved',
    changes: ['users'],
    onClose: () => setOpen(undefined),
  };
  const addButton = (
    <Button variant="contained" size="small" disabled={!members.data} onClick={() => setOpen('add')}>
      {translate('ra.action.add')}
    </Button>
  );
  return (
    <Panel title={translate(texts.title, { smart_count: 2 })} text={translate(texts.help)} action={addButton}>
      <Loaded query={members}>
        {(found) =>
          found.length > 0 ? (
            <MemberList members={found} onRemove={setOpen} />
          ) : (
            <EmptyState text={translate(texts.empty)} />
          )
        }
      </Loaded>
      {open === 'add' && (
        <CommandDialog
          {...dialog}
          title={texts.add}
          action="ra.action.add"
          command={({ user_id }) => add(user_id)}
        >
          <PickInput
            source="user_id"
            label={texts.person}
            target="users"
            filter={{ user_type: roles }}
            validate={[required()]}
          />
        </CommandDialog>
      )}
      {typeof open === 'object' && (
        <CommandDialog
          {...dialog}
          title={translate('network.remove_member', { name: open.name })}
          action="ra.action.remove"
          command={() => remove(open)}
        >
          {translate(texts.removal)}
        </CommandDialog>
      )}
    </Panel>
  );
}
