import { Box, Card } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Link, useGetList, useTranslate } from 'react-admin';
import type { Order } from '../../../domain/entities/order.ts';
import { DialogButton } from '../../../resources/common/commands/DialogButton.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { PageTabs } from '../../../resources/common/layout/PageTabs.tsx';
import { ExportMenu, listExport } from '../../../resources/common/lists/ExportButton.tsx';
import { Pager } from '../../../resources/common/lists/Pager.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { addressToPin, lacksPickup, PinDialog } from '../../../resources/orders/dialogs/PinDialog.tsx';
import { useFormat } from '../../ui/format.ts';

const PAGE = 25;
const BY_DEADLINE = { field: 'deadline_at', order: 'ASC' } as const;
const HEADINGS = [
  'fields.number',
  'fields.company_id',
  'addresses.address',
  'addresses.why',
  'resources.orders.fields.deadline_at',
  'orders.actions',
];

function Orders({ filter, empty }: { filter: object; empty: string }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [page, setPage] = useState(0);
  const list = useGetList<Order>(
    'orders',
    {
      filter,
      sort: BY_DEADLINE,
      pagination: { page: page + 1, perPage: PAGE },
    },
    { refetchInterval: 5000 },
  );
  if (page > 0 && list.data?.length === 0) setPage(0);
  const reasonsOf = (order: Order): string =>
    lacksPickup(order)
      ? translate('addresses.pickup_unplaced')
      : order.geo_warnings.map((warning) => translate(`addresses.warnings.${warning}`)).join(', ');
  const rowOf = (order: Order): ReactNode[] => [
    <Link key="order" to={`/admin/orders/${order.id}`}>
      {order.number}
    </Link>,
    order.company_name,
    addressToPin(order),
    reasonsOf(order),
    format.moment(order.deadline_at, order.time_zone),
    <DialogButton
      key={order.id}
      label="addresses.set_pin"
      dialog={(onClose) => <PinDialog order={order} onClose={onClose} />}
    />,
  ];
  return (
    <Card sx={{ overflowX: 'auto' }}>
      {Boolean(list.total) && (
        <Box sx={{ textAlign: 'right', p: 0.5 }}>
          <ExportMenu file={listExport('orders', filter, BY_DEADLINE)} name="orders" />
        </Box>
      )}
      <Loaded query={list}>
        {(orders) =>
          orders.length > 0 ? (
            <PlainTable headings={HEADINGS} rows={orders.map(rowOf)} numericFrom={5} />
          ) : (
            <EmptyState text={translate(empty)} />
          )
        }
      </Loaded>
      <Pager count={list.total ?? 0} page={page} size={PAGE} onPage={setPage} />
    </Card>
  );
}

const DOUBTFUL = { live: true, located: true, geo_warnings: ['coordinates_imprecise', 'postcode_conflict'] };

export default function PinsPage(): ReactElement {
  const translate = useTranslate();
  return (
    <Page
      title={translate('addresses.pins')}
      parent={{ label: translate('resources.orders.name', { smart_count: 2 }), to: '/admin/orders' }}
    >
      <PageTabs
        tabs={[
          {
            name: 'waiting',
            label: 'addresses.waiting',
            content: <Orders filter={{ live: true, located: false }} empty="addresses.none_waiting" />,
          },
          {
            name: 'doubtful',
            label: 'addresses.doubtful',
            content: <Orders filter={DOUBTFUL} empty="addresses.none_doubtful" />,
          },
        ]}
      />
    </Page>
  );
}
