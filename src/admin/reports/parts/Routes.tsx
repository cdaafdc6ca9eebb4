import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { RoutesReport } from '../../../../domain/reports/dashboard.ts';
import type { MetricName } from '../../../../domain/reports/metrics.ts';
import { Columns, MetricTable, Section, Tiles } from '../../../../resources/reports/figures.tsx';
import { useFormat } from '../../../ui/format.ts';
import { ByDay, Report } from './sections.tsx';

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
    <Report from="GET /reports/routes">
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
