import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Group } from '../../../../domain/reports/dashboard.ts';
import {
  Columns,
  MetricLabel,
  MetricTable,
  Section,
  Tiles,
  useFigures,
} from '../../../../resources/reports/figures.tsx';
import { Chart } from '../Chart.tsx';
import { ByDay, Report, Sites, TableExport } from './sections.tsx';

export function Delivery(): ReactElement {
  const translate = useTranslate();
  const { pathTo } = useFigures();
  const reasonOf = ({ key }: Group): string => key || translate('reports.no_reason');
  return (
    <Report from="GET /reports/overview">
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
            <ByDay days={days} bars={['eta_error']} action={<TableExport table="days" />} />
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
