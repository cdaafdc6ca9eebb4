import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { MetricName } from '../../../../domain/reports/metrics.ts';
import { MetricTable, Section, Tiles, useFigures } from '../../../../resources/reports/figures.tsx';
import { StatementLink } from '../../../../resources/reports/StatementLink.tsx';
import { Report, TableExport } from './sections.tsx';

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
    <Report from="GET /reports/drivers">
      {({ total, drivers }) => (
        <>
          <Tiles sums={total} metrics={DRIVER_METRICS} />
          <Section title={translate('reports.parts.drivers')} action={<TableExport table="drivers" />}>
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
