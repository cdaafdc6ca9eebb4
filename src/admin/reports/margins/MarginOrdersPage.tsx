import { Link, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { callRaw } from '../../../../dataProviders/http.ts';
import { queryText, useReport } from '../../../../dataProviders/reports.ts';
import { GROUPINGS, MARGIN_METRICS, type MarginMetric } from '../../../../domain/margins/entries.ts';
import type { Group, ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { Loaded } from '../../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../../resources/common/layout/Page.tsx';
import { useUrlState } from '../../../../resources/common/layout/useUrlState.ts';
import { ExportMenu } from '../../../../resources/common/lists/ExportButton.tsx';
import { ReportContext, Section, Tiles } from '../../../../resources/reports/figures.tsx';
import { useFormat } from '../../../ui/format.ts';
import { NotFound } from '../../shell/NotFound.tsx';
import { MarginTable } from './MarginTable.tsx';

function OrdersBehind({ filter }: { filter: ReportFilter }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [address] = useUrlState();
  const [sorting, setSorting] = useState<{ sort?: MarginMetric; order?: 'asc' | 'desc' }>({});
  const by = GROUPINGS.find((name) => name === address.by);
  const figure = { ...filter, by, key: address.key };
  const query = useReport(
    'GET /reports/margins/orders',
    { query: { ...figure, ...sorting } },
    { isLive: false },
  );
  const { city_id: city, service_area_id: area, company_id: company, from, to } = filter;
  const days = [...new Set([from, to])].map(format.day).join(' – ');
  const nameOf = ({ key, name }: Group): ReactNode =>
    name ? (
      <Link component={RouterLink} to={`/admin/orders/${key}`} underline="hover">
        {name}
      </Link>
    ) : (
      translate(`margins.rows.${key}`)
    );
  return (
    <Page
      parent={{
        label: translate('reports.dashboard'),
        to: `/admin/dashboard?${queryText({ tab: 'margin', by, city, area, company, from, to })}`,
      }}
      title={translate('metrics.margin.label')}
      badge={[...new Set([address.label, days])].filter(Boolean).join(' · ')}
      actions={
        <ExportMenu
          file={(kind) =>
            callRaw('GET /reports/margins/orders/export', { query: { ...figure, format: kind } })
          }
          name={`margin-by-order-${from}-${to}`}
        />
      }
    >
      <Loaded query={query}>
        {({ currency, total, orders }) => (
          <ReportContext value={{ filter, currency }}>
            <Tiles sums={total} metrics={MARGIN_METRICS} opensOrders={false} />
            <Section title={translate('metrics.orders.label')}>
              <MarginTable
                heading="margins.of.order"
                groups={orders}
                sortBy="margin"
                onSort={(sort, order) => setSorting({ sort: sort as MarginMetric, order })}
                nameOf={nameOf}
                pathOf={() => undefined}
              />
            </Section>
          </ReportContext>
        )}
      </Loaded>
      <Typography variant="body2" color="textSecondary">
        {translate('margins.parts_help')}
      </Typography>
    </Page>
  );
}

/** The orders behind one figure of the margin, each with its part in it. */
export default function MarginOrdersPage(): ReactElement {
  const [{ from = '', to = '', ...address }] = useUrlState();
  const [city_id, service_area_id, company_id] = [
    address.city_id,
    address.service_area_id,
    address.company_id,
  ].map((id) => Number(id) || undefined);
  if (!city_id || !Date.parse(from) || !Date.parse(to)) return <NotFound />;
  return <OrdersBehind filter={{ city_id, service_area_id, company_id, from, to }} />;
}
