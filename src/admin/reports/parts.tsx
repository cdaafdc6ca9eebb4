import { Alert, Link } from '@mui/material';
import { type ReactElement, type ReactNode, use } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useReport } from '../../../dataProviders/reports.ts';
import type {
  DriversReport,
  Group,
  IntraDay,
  Overview,
  RoutesReport,
} from '../../../domain/reports/dashboard.ts';
import type { MetricName } from '../../../domain/reports/metrics.ts';
import { Loaded } from '../../../resources/common/Loaded.tsx';
import {
  Columns,
  MetricLabel,
  MetricTable,
  ReportContext,
  Section,
  Tiles,
  useFigures,
} from '../../../resources/reports/figures.tsx';
import { StatementLink } from '../../../resources/reports/StatementLink.tsx';
import { useFormat } from '../../ui/format.ts';
import { Chart } from './Chart.tsx';

function Report<T extends object>({
  name,
  children,
}: {
  name: string;
  children: (report: T) => ReactNode;
}): ReactElement {
  const translate = useTranslate();
  const query = useReport<T>(name, use(ReportContext).filter);
  const isBehind = query.data && 'is_ready' in query.data && !query.data.is_ready;
  return (
    <>
      {isBehind && <Alert severity="info">{translate('reports.not_ready')}</Alert>}
      <Loaded query={query}>{children}</Loaded>
    </>
  );
}

function ByDay({
  days,
  bars,
  title,
}: {
  days: Group[];
  bars: [MetricName, ...MetricName[]];
  title?: string;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  return (
    <Section title={title ? translate(title) : <MetricLabel name={bars[0]} />}>
      <Chart
        groups={days}
        bars={bars}
        narrow={({ key }) => ({ from: key, to: key, label: format.day(key) })}
      />
    </Section>
  );
}

function Sites({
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
    <Section title={translate(title)}>
      <MetricTable
        heading="fields.place_id"
        groups={sites}
        metrics={metrics}
        sortBy={metrics[0]}
        nameOf={nameOf}
        pathOf={(site, metric) => pathTo(metric, { dimension: 'site', key: site.key, label: nameOf(site) })}
        action={({ company_id }) => <StatementLink party="company" id={company_id} />}
      />
    </Section>
  );
}

export function Pickup(): ReactElement {
  return (
    <Report<Overview> name="overview">
      {({ total, days, sites }) => (
        <>
          <Tiles
            sums={total}
            metrics={['pickups', 'pickup_on_time', 'pickups_late', 'time_to_accept', 'waiting']}
          />
          <Columns>
            <ByDay days={days} bars={['pickup_on_time']} />
            <ByDay days={days} bars={['waiting']} />
          </Columns>
          <Sites
            title="reports.worst_sites"
            sites={sites}
            metrics={['waiting', 'pickups', 'pickup_on_time', 'time_to_accept', 'late']}
          />
        </>
      )}
    </Report>
  );
}

export function Delivery(): ReactElement {
  const translate = useTranslate();
  const { pathTo } = useFigures();
  const reasonOf = ({ key }: Group): string => key || translate('reports.no_reason');
  return (
    <Report<Overview> name="overview">
      {({ total, days, sites, reasons, stars }) => (
        <>
          <Tiles
            sums={total}
            metrics={[
              'delivered',
              'on_time',
              'late',
              'door_median',
              'door_p90',
              'first_attempt',
              'rating',
              'eta_error',
            ]}
          />
          <Columns>
            <ByDay days={days} bars={['on_time']} />
            <ByDay days={days} bars={['eta_error']} />
          </Columns>
          <Sites
            title="reports.late_by_site"
            sites={sites}
            metrics={['late', 'delivered', 'on_time', 'waiting', 'first_attempt', 'rating']}
          />
          <Columns>
            <Section title={<MetricLabel name="failures" />}>
              <MetricTable
                heading="orders.reason"
                groups={reasons}
                metrics={['failures']}
                sortBy="failures"
                nameOf={reasonOf}
                pathOf={(reason, metric) =>
                  pathTo(metric, { dimension: 'reason', key: reason.key, label: reasonOf(reason) })
                }
              />
            </Section>
            <Section title={<MetricLabel name="ratings" />}>
              <Chart
                groups={stars}
                bars={['ratings']}
                narrow={({ key }) => ({ dimension: 'stars', key, label: `${key} ★` })}
              />
            </Section>
          </Columns>
        </>
      )}
    </Report>
  );
}

const DRIVER_METRICS: MetricName[] = [
  'delivered',
  'clocked',
  'drops_an_hour',
  'busy_share',
  'acceptance',
  'distance',
  'pay',
];

export function Drivers(): ReactElement {
  const translate = useTranslate();
  const { pathTo } = useFigures();
  return (
    <Report<DriversReport> name="drivers">
      {({ total, drivers }) => (
        <>
          <Tiles sums={total} metrics={DRIVER_METRICS} />
          <Section title={translate('reports.parts.drivers')}>
            <MetricTable
              heading="fields.user_id"
              groups={drivers}
              metrics={DRIVER_METRICS}
              sortBy="delivered"
              nameOf={({ name }) => name}
              pathOf={({ key, name }, metric) => pathTo(metric, { dimension: 'driver', key, label: name })}
              action={({ key }) => <StatementLink party="driver" id={Number(key)} />}
            />
          </Section>
        </>
      )}
    </Report>
  );
}

export function Today(): ReactElement {
  const translate = useTranslate();
  type Hour = IntraDay['hours'][number];
  const drivers = [
    { label: 'reports.rostered', of: ({ rostered }: Hour) => rostered, isSteps: true },
    { label: 'reports.clocked_in', of: ({ clocked_in }: Hour) => clocked_in, isSteps: true },
  ];
  return (
    <Report<IntraDay> name="today">
      {({ total, hours }) => (
        <>
          <Tiles sums={total} metrics={['orders', 'delivered', 'on_time', 'late', 'waiting', 'cancelled']} />
          <Section title={translate('reports.by_the_hour')}>
            <Chart
              height={380}
              groups={hours.map((each) => ({ ...each, key: String(each.hour) }))}
              bars={['orders', 'late']}
              lines={[
                { label: 'reports.usual', of: ({ usual }) => usual },
                ...(mayI('reports', 'read_drivers') ? drivers : []),
              ]}
              narrow={({ key }) => ({ dimension: 'hour', key, label: `${key}:00`.padStart(5, '0') })}
            />
          </Section>
        </>
      )}
    </Report>
  );
}

const ROUTE_METRICS: MetricName[] = [
  'planned_time',
  'actual_time',
  'planned_distance',
  'actual_distance',
  'in_order',
];

export function Routes(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const nameOf = ({
    key,
    name,
    day,
    driver_name,
    is_tracked,
  }: RoutesReport['routes'][number]): ReactElement => (
    <Link component={RouterLink} to={`/admin/runs/${key}`} underline="hover">
      {[format.day(day), name, driver_name, !is_tracked && translate('reports.estimated')]
        .filter(Boolean)
        .join(' · ')}
    </Link>
  );
  return (
    <Report<RoutesReport> name="routes">
      {({ total, days, routes }) => (
        <>
          <Tiles sums={total} metrics={['routes', ...ROUTE_METRICS]} />
          <Columns>
            <ByDay days={days} bars={['planned_time', 'actual_time']} title="reports.route_time" />
            <ByDay
              days={days}
              bars={['planned_distance', 'actual_distance']}
              title="metrics.distance.label"
            />
          </Columns>
          <Section title={translate('reports.worst_routes')}>
            <MetricTable
              heading="metrics.routes.label"
              groups={routes}
              metrics={ROUTE_METRICS}
              nameOf={nameOf}
              pathOf={({ key }) => `/admin/runs/${key}`}
            />
          </Section>
        </>
      )}
    </Report>
  );
}
