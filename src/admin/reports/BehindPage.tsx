import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { ListBase, useTranslate } from 'react-admin';
import { queryText } from '../../../dataProviders/reports.ts';
import type { FigureFilter } from '../../../domain/reports/dashboard.ts';
import { METRICS } from '../../../domain/reports/metrics.ts';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { ExportButton } from '../../../resources/common/lists/ExportButton.tsx';
import { OrderRows } from '../../../resources/orders/OrderRows.tsx';
import { useFormat } from '../../ui/format.ts';
import { NotFound } from '../shell/NotFound.tsx';

function readBehind(text = ''): FigureFilter | null {
  try {
    const behind: FigureFilter = JSON.parse(text);
    return Date.parse(behind.from) && Date.parse(behind.to) ? behind : null;
  } catch {
    return null;
  }
}

/** The orders behind a figure. */
export default function BehindPage(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [{ metric = '', label, ...address }] = useUrlState();
  const behind = readBehind(address.behind);
  if (!behind || !(metric in METRICS)) return <NotFound />;
  const { city_id: city, service_area_id: area, company_id: company, from, to } = behind;
  const days = [...new Set([from, to])].map(format.day).join(' – ');
  return (
    <ListBase
      resource="orders"
      filter={{ behind }}
      sort={{ field: 'deadline_at', order: 'DESC' }}
      perPage={25}
      disableSyncWithLocation
      storeKey={false}
    >
      <Page
        parent={{
          label: translate('reports.dashboard'),
          to: `/admin/dashboard?${queryText({ city, area, company, from, to })}`,
        }}
        title={translate(`metrics.${metric}.label`)}
        badge={[...new Set([label, days])].filter(Boolean).join(' · ')}
        actions={<ExportButton />}
      >
        <Typography color="textSecondary">{translate(`metrics.${metric}.help`)}</Typography>
        <OrderRows empty="reports.nothing" />
      </Page>
    </ListBase>
  );
}
