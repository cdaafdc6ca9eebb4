import { Box, Button, Card, GlobalStyles, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { ListBase, useGetList, useListContext, useTranslate } from 'react-admin';
import { Link, Navigate, useLocation, useParams } from 'react-router';
import { LOGIN_PATH } from '../../../dataProviders/authProvider.ts';
import { useCity } from '../../../dataProviders/cities.ts';
import { callRaw } from '../../../dataProviders/http.ts';
import { storedSession } from '../../../dataProviders/session.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { preOrdersFilter } from '../../../domain/reports/preOrders.ts';
import { todayIn } from '../../../resources/common/dates/todayIn.ts';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { ExportButton } from '../../../resources/common/lists/ExportButton.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { addressOf } from '../../../resources/orders/wordsOf.ts';
import { DayInput, type Named } from '../../../resources/reports/inputs.tsx';
import { useFormat } from '../../ui/format.ts';
import { NotFound } from '../shell/NotFound.tsx';

const HEADINGS = [
  'statements.order',
  'statements.reference',
  'orders.pickup',
  'fields.name',
  'orders.drop_off',
  'orders.deadline',
  'fields.status',
  'orders.money.cash',
];
const ON_PAPER = {
  '@page': { size: 'landscape', margin: '10mm' },
  '@media print': {
    'body, body *': { color: '#000 !important', background: '#fff !important' },
    tr: { breakInside: 'avoid' },
  },
};
/** The largest page that a list gives. */
const EVERY_ORDER = 100_000;

function Orders(): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const { data, error } = useListContext<Order>();
  const rowOf = (order: Order): ReactNode[] => [
    <strong key="number" style={{ whiteSpace: 'nowrap' }}>
      {order.number}
    </strong>,
    order.reference ?? (order.external_id !== order.number && order.external_id),
    order.pickup_name,
    [order.first_name, order.last_name, order.phone].filter(Boolean).join(' '),
    addressOf(order),
    format.dateTime(order.deadline_at, order.time_zone),
    translate(`status.${order.status}`),
    order.cash_due > 0 && format.money(order.cash_due, order.currency),
  ];
  const table = (orders: Order[]): ReactElement => (
    <>
      <PlainTable headings={HEADINGS} rows={orders.map(rowOf)} numericFrom={7} />
      <Typography
        sx={{ p: 2, fontWeight: 600 }}
      >{`${translate('metrics.orders.label')}: ${orders.length}`}</Typography>
    </>
  );
  return (
    <Card sx={{ overflow: 'visible' }}>
      <Loaded query={{ data, error }}>
        {(orders) => (orders.length > 0 ? table(orders) : <EmptyState text={translate('reports.none')} />)}
      </Loaded>
    </Card>
  );
}

function CompanyDay({ company }: { company: Named }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const [address, change] = useUrlState();
  const zone = useCity(company.city_id)?.time_zone;
  if (!zone) return null;
  const day = address.day && Date.parse(address.day) ? address.day : todayIn(zone);
  const actions = (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, displayPrint: 'none' }}>
      <Button
        color="secondary"
        component={Link}
        to={`/admin/dashboard?company=${company.id}&city=${company.city_id}`}
      >
        {translate('reports.dashboard')}
      </Button>
      <DayInput label="people.day" value={day} onChange={(chosen) => change({ day: chosen })} />
      <ExportButton
        file={(format) =>
          callRaw('GET /companies/{id}/export', {
            params: { id: company.id },
            query: { type: 'pre_orders', day, format },
          })
        }
      />
      <Button variant="contained" onClick={() => window.print()}>
        {translate('reports.print')}
      </Button>
    </Box>
  );
  return (
    <ListBase
      resource="orders"
      filter={preOrdersFilter(company.id, day)}
      sort={{ field: 'deadline_at', order: 'ASC' }}
      perPage={EVERY_ORDER}
      disableSyncWithLocation
      storeKey={false}
    >
      <GlobalStyles styles={ON_PAPER} />
      <Page
        title={`${translate('reports.pre_orders')}: ${company.name}`}
        badge={format.day(day)}
        actions={actions}
      >
        <Orders />
      </Page>
    </ListBase>
  );
}

/** It stands outside the console's shell, so that it prints as it is. */
export default function PreOrdersReport(): ReactElement {
  const { pathname, search } = useLocation();
  const isSignedIn = Boolean(storedSession()?.user_role_cd);
  const query = useGetList<Named>(
    'choices/companies',
    { filter: { id: [Number(useParams().id)] } },
    { enabled: isSignedIn },
  );
  if (!isSignedIn) return <Navigate to={LOGIN_PATH} state={{ from: pathname + search }} replace />;
  return (
    <Loaded query={query}>
      {([company]) => (company ? <CompanyDay company={company} /> : <NotFound />)}
    </Loaded>
  );
}
