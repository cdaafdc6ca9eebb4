import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import {
  DataTable,
  ListBase,
  type RaRecord,
  required,
  TextInput,
  useGetManyAggregate,
  useTranslate,
} from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { dataProvider } from '../../dataProviders/dataProvider.ts';
import { markAllRead, markRead, useUnreadCount } from '../../dataProviders/notifications.ts';
import { storedSession } from '../../dataProviders/session.ts';
import { notification } from '../../domain/entities/notification.ts';
import type { Order } from '../../domain/entities/order.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { Page } from '../common/layout/Page.tsx';
import { ExportButton } from '../common/lists/ExportButton.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { FieldColumn, RecordTable } from '../common/lists/RecordTable.tsx';
import { contactName, joined } from '../orders/wordsOf.ts';

const OUTCOME = { failed: 'inbox.failed', changes: ['notifications'] };
const WITH_AN_INBOX = { user_type: ['admin', 'manager', 'controller', 'dispatcher'], status: 'active' };

function SendNoteButton(): ReactElement {
  const dialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      {...OUTCOME}
      title="inbox.send_note"
      action="inbox.send"
      done="inbox.sent"
      command={(data) => dataProvider.create('notifications', { data })}
      onClose={onClose}
    >
      <PickInput
        source="user_id"
        label="inbox.to"
        target="users"
        filter={WITH_AN_INBOX}
        validate={[required()]}
      />
      <TextInput source="message" label="fields.message" multiline minRows={3} validate={required()} />
    </CommandDialog>
  );
  return <DialogButton label="inbox.send_note" variant="contained" dialog={dialog} />;
}

/** The rows share one read. An order that the user no longer sees keeps its number. */
function DropOff({ id, number }: { id: number; number: string }): ReactElement {
  const { data: [order] = [], isPending } = useGetManyAggregate<Order>('orders', { ids: [id] });
  return (
    <span title={number}>
      {order ? joined([order.address_line_1, contactName(order)]) : !isPending && number}
    </span>
  );
}

/** Opening a line marks it read, and goes to what it is about. */
export function Inbox(): ReactElement {
  const translate = useTranslate();
  const unread = useUnreadCount();
  const readAll = useCommand(markAllRead, OUTCOME);
  const readOne = useCommand(markRead, OUTCOME);
  function open({ id, read, order_id, vehicle_id, document_id, kind }: RaRecord): string | false {
    if (!read) readOne.mutate(Number(id));
    if (kind.startsWith('shop_')) return '/admin/shops';
    if (document_id) return `/admin/documents/${document_id}`;
    if (vehicle_id && mayI('vehicles', 'edit'))
      return `/admin/vehicles/${vehicle_id}${kind === 'vehicle_fault' ? '?tab=checks' : ''}`;
    return order_id ? `/admin/orders/${order_id}${kind === 'message' ? '?tab=messages' : ''}` : false;
  }
  const actions = (
    <>
      <ExportButton />
      <Button disabled={!unread} loading={readAll.isPending} onClick={() => readAll.mutate()}>
        {translate('inbox.read_all')}
      </Button>
      {mayI('users', 'pick') && <SendNoteButton />}
    </>
  );
  return (
    <ListBase
      filter={{ user_id: storedSession()?.id }}
      sort={{ field: 'created_at', order: 'DESC' }}
      perPage={25}
    >
      <Page title={translate('resources.notifications.name', { smart_count: 2 })} actions={actions}>
        <ListFilters entity={notification} />
        <RecordTable
          entity={notification}
          rowClick={(_id, _resource, record) => open(record)}
          rowSx={({ read }) => ({ '& td': read ? { color: 'text.secondary' } : { fontWeight: 650 } })}
        >
          {['created_at', ...notification.columns, 'read'].map((name) =>
            name === 'order_id' ? (
              <DataTable.Col
                key={name}
                label="fields.order_id"
                render={({ order_id, order_name }) =>
                  order_id && <DropOff id={order_id} number={order_name} />
                }
              />
            ) : (
              <FieldColumn key={name} entity={notification} name={name} />
            ),
          )}
        </RecordTable>
      </Page>
    </ListBase>
  );
}
