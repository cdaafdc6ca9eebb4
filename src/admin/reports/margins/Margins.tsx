import { Alert, Typography } from '@mui/material';
import { type ReactElement, use } from 'react';
import { useTranslate } from 'react-admin';
import { callRaw } from '../../../../dataProviders/http.ts';
import { useReport } from '../../../../dataProviders/reports.ts';
import { GROUPINGS, type Grouping, isLoose, MARGIN_METRICS } from '../../../../domain/margins/entries.ts';
import type { MarginReport } from '../../../../domain/margins/report.ts';
import type { Group } from '../../../../domain/reports/dashboard.ts';
import { Loaded } from '../../../../resources/common/layout/Loaded.tsx';
import { TabBar } from '../../../../resources/common/layout/TabBar.tsx';
import { useUrlState } from '../../../../resources/common/layout/useUrlState.ts';
import { ExportMenu } from '../../../../resources/common/lists/ExportButton.tsx';
import {
  type Narrowing,
  ReportContext,
  Section,
  Tiles,
  useFigures,
} from '../../../../resources/reports/figures.tsx';
import { useFormat } from '../../../ui/format.ts';
import { Chart } from '../Chart.tsx';
import { MarginBars } from './MarginBars.tsx';
import { MarginTable } from './MarginTable.tsx';

const MOST_BARS = 12;

function useRows(by: Grouping): {
  nameOf: (group: Group) => string;
  narrow: (group: Group) => Narrowing & { label: string };
  pathOf: (group: Group) => string;
} {
  const translate = useTranslate();
  const format = useFormat();
  const { pathTo } = useFigures();
  const nameOf = ({ key, name }: Group): string =>
    name ?? (by === 'day' ? format.day(key) : translate(`margins.rows.${key}`));
  const narrow = (group: Group): Narrowing & { label: string } => ({
    ...(by === 'day' ? { from: group.key, to: group.key } : { by, key: group.key }),
    label: nameOf(group),
  });
  return { nameOf, narrow, pathOf: (group) => pathTo('margin', narrow(group)) };
}

function Losers({ companies }: { companies: Group[] }): ReactElement {
  const translate = useTranslate();
  const losers = companies.filter(({ key, sums }) => !isLoose(key) && (sums.margin ?? 0) < 0);
  const rows = useRows('company');
  if (losers.length === 0) return <Alert severity="success">{translate('margins.no_losers')}</Alert>;
  return (
    <Section title={translate('margins.losers', { count: losers.length })}>
      <MarginBars groups={losers.slice(0, MOST_BARS)} {...rows} />
    </Section>
  );
}

function Breakdown({ by, groups }: { by: Grouping; groups: Group[] }): ReactElement {
  const translate = useTranslate();
  const { filter } = use(ReportContext);
  const { nameOf, narrow, pathOf } = useRows(by);
  // Work that is not yet billed would else lead the list of the worst.
  const bars = groups.filter(({ key }) => !isLoose(key)).slice(0, MOST_BARS);
  return (
    <Section
      title={translate(by === 'day' ? 'metrics.margin.label' : 'margins.worst_first')}
      action={
        <ExportMenu
          file={(format) => callRaw('GET /reports/margins/export', { query: { ...filter, by, format } })}
          name={`margin-by-${by}-${filter.from}-${filter.to}`}
        />
      }
    >
      {by === 'day' ? (
        <Chart groups={groups} bars={['margin']} narrow={narrow} />
      ) : (
        <MarginBars groups={bars} nameOf={nameOf} pathOf={pathOf} />
      )}
      <MarginTable
        key={by}
        heading={`margins.of.${by}`}
        groups={groups}
        sortBy={by === 'day' ? undefined : 'margin'}
        nameOf={nameOf}
        pathOf={pathOf}
      />
    </Section>
  );
}

/** What the figures rest on, and what they leave out. */
function Notes({ report }: { report: MarginReport }): ReactElement {
  const translate = useTranslate();
  const { show } = useFigures();
  const { has_vehicle_costs, other_currency_orders: count, written_off, currency } = report;
  const notes = [
    translate(has_vehicle_costs ? 'margins.vehicles_estimated' : 'margins.no_vehicle_costs'),
    count > 0 && translate('margins.other_currency', { count, currency }),
    written_off > 0 && translate('margins.written_off', { amount: show('revenue', written_off) }),
  ];
  return (
    <Typography variant="body2" color="textSecondary">
      {notes.filter(Boolean).join(' ')}
    </Typography>
  );
}

export function Margins(): ReactElement {
  const translate = useTranslate();
  const [address] = useUrlState();
  const by = GROUPINGS.find((name) => name === address.by) ?? 'company';
  // It reads every order of the period, which is too much to do again every few seconds.
  const query = useReport('GET /reports/margins', { query: use(ReportContext).filter }, { isLive: false });
  const tabs = GROUPINGS.map((name) => ({
    name,
    label: translate(`margins.of.${name}`),
    to: `?${new URLSearchParams({ ...address, by: name })}`,
  }));
  return (
    <Loaded query={query}>
      {(report) => (
        <>
          {report.company.length > 0 && <Losers companies={report.company} />}
          <Tiles sums={report.total} metrics={MARGIN_METRICS} />
          <Notes report={report} />
          <TabBar open={by} tabs={tabs} />
          <Breakdown by={by} groups={report[by]} />
        </>
      )}
    </Loaded>
  );
}
