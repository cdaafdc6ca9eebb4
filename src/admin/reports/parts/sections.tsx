import { Alert } from '@mui/material';
import { type ReactElement, type ReactNode, use } from 'react';
import { useTranslate } from 'react-admin';
import { callRaw } from '../../../../dataProviders/http.ts';
import { useReport } from '../../../../dataProviders/reports.ts';
import type { Reply } from '../../../../domain/api/calls.ts';
import type { Group, Overview } from '../../../../domain/reports/dashboard.ts';
import type { MetricName } from '../../../../domain/reports/metrics.ts';
import { Loaded } from '../../../../resources/common/layout/Loaded.tsx';
import { ExportMenu } from '../../../../resources/common/lists/ExportButton.tsx';
import {
  MetricLabel,
  MetricTable,
  ReportContext,
  Section,
  useFigures,
} from '../../../../resources/reports/figures.tsx';
import { StatementLink } from '../../../../resources/reports/StatementLink.tsx';
import { useFormat } from '../../../ui/format.ts';
import { Chart } from '../Chart.tsx';

type FilteredReport = `GET /reports/${'today' | 'overview' | 'drivers' | 'routes'}`;

export function Report<O extends FilteredReport>({
  from,
  children,
}: {
  from: O;
  children: (report: Reply<O>) => ReactNode;
}): ReactElement {
  const translate = useTranslate();
  const query = useReport(from, { query: use(ReportContext).filter });
  const isBehind = query.data && 'is_ready' in query.data && !query.data.is_ready;
  return (
    <>
      {isBehind && <Alert severity="info">{translate('reports.not_ready')}</Alert>}
      <Loaded query={query}>{children}</Loaded>
    </>
  );
}

export function TableExport({ table }: { table: 'sites' | 'days' | 'drivers' }): ReactElement {
  const { filter } = use(ReportContext);
  return (
    <ExportMenu
      file={(format) => callRaw(`GET /reports/${table}/export`, { query: { ...filter, format } })}
      name={`${table}-${filter.from}-${filter.to}`}
    />
  );
}

export function ByDay({
  days,
  bars,
  title,
  action,
}: {
  days: Group[];
  bars: [MetricName, ...MetricName[]];
  title?: string;
  action?: ReactNode;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  return (
    <Section title={title ? translate(title) : <MetricLabel name={bars[0]} />} action={action}>
      <Chart
        groups={days}
        bars={bars}
        narrow={({ key }) => ({ from: key, to: key, label: format.day(key) })}
      />
    </Section>
  );
}

export function Sites({
  title,
  sites,
  metrics,
}: {
  title: string;
  sites: Overview['sites'];
  metrics: MetricName[];
}): ReactElement {
  const translate = useTranslate();
  const { pathTo } = useFigures();
  const nameOf = ({ name }: Group): string => name ?? translate('reports.no_site');
  return (
    <Section title={translate(title)} action={<TableExport table="sites" />}>
      <MetricTable
        heading="fields.place_id"
        groups={sites}
        metrics={metrics}
        sortBy={metrics[0]}
        nameOf={nameOf}
        pathOf={(site, metric) => pathTo(metric, { dimension: 'site', key: site.key, label: nameOf(site) })}
        action={({ company_id }) => <StatementLink party="company" id={company_id ?? undefined} />}
      />
    </Section>
  );
}
