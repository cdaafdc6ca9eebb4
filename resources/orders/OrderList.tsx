import type { ReactElement } from 'react';
import { ListBase, useGetList, useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import type { Entity } from '../../domain/entities/entity.ts';
import { choice } from '../../domain/entities/fields.ts';
import { order as orderEntity } from '../../domain/entities/order.ts';
import { ENDED_STATUSES, ORDER_STATUSES, type OrderStatus } from '../../domain/orders/lifecycle.ts';
import { Page } from '../common/layout/Page.tsx';
import { TabBar } from '../common/layout/TabBar.tsx';
import { ExportButton } from '../common/lists/ExportButton.tsx';
import { ImportButton } from '../common/lists/ImportButton.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { CreateOrderButton } from './CreateOrderButton.tsx';
import { OrderRows } from './OrderRows.tsx';
import { PinsButton } from './PinsButton.tsx';
import { joined } from './wordsOf.ts';

const VIEWS = {
  live: { path: '', filter: { live: true, status_neq: 'queued' }, order: 'ASC' },
  pre_orders: { path: '/pre-orders', filter: { live: true, status: 'queued' }, order: 'ASC' },
  historic: { path: '/historic', filter: { live: false }, order: 'DESC' },
} as const;
type View = keyof typeof VIEWS;

/** Narrows what the status filter offers to what the list can hold. */
const withStatuses = (statuses: readonly OrderStatus[]): Entity => ({
  ...orderEntity,
  readOnly: { ...orderEntity.readOnly, status: choice(statuses) },
});
const HISTORIC = withStatuses(ENDED_STATUSES);
// A cancelled order is live until its goods are back.
const LIVE = withStatuses(
  ORDER_STATUSES.filter((status) => !['queued', 'delivery_done', 'archived'].includes(status)),
);

/** Of every day, as the lists are. */
function useCount(view: View): number | undefined {
  const sort = { field: 'deadline_at', order: 'ASC' } as const;
  const page = { filter: VIEWS[view].filter, sort, pagination: { page: 1, perPage: 1 } };
  return useGetList('orders', page, { enabled: mayI('orders', 'edit') }).total;
}

function ViewTabs({ view }: { view: View }): ReactElement {
  const translate = useTranslate();
  const counts: Record<string, number | undefined> = {
    live: useCount('live'),
    pre_orders: useCount('pre_orders'),
  };
  return (
    <TabBar
      open={view}
      tabs={Object.entries(VIEWS).map(([name, { path }]) => ({
        name,
        label: joined([translate(`orders.views.${name}`), mayI('orders', 'edit') && counts[name]]),
        to: `/admin/orders${path}`,
      }))}
    />
  );
}

export function OrderList({ view, isCreating }: { view: View; isCreating?: boolean }): ReactElement {
  const translate = useTranslate();
  const { filter, order } = VIEWS[view];
  const filters = orderEntity.filters.filter((name) => name !== 'status' || view !== 'pre_orders');
  return (
    <ListBase
      key={view}
      filter={filter}
      sort={{ field: 'deadline_at', order }}
      perPage={25}
      storeKey={`orders.${view}`}
    >
      <Page
        title={translate('resources.orders.name', { smart_count: 2 })}
        actions={
          <>
            {mayI('orders', 'edit') && <PinsButton />}
            <ExportButton />
            <ImportButton list="orders" />
            <CreateOrderButton startsOpen={isCreating} />
          </>
        }
      >
        <ViewTabs view={view} />
        <ListFilters entity={view === 'historic' ? HISTORIC : LIVE} names={filters} />
        <OrderRows empty={`orders.none.${view}`} withBatch={view !== 'historic'} />
      </Page>
    </ListBase>
  );
}
