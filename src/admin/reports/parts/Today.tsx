import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../../dataProviders/authProvider.ts';
import type { IntraDay } from '../../../../domain/reports/dashboard.ts';
import { Section, Tiles } from '../../../../resources/reports/figures.tsx';
import { Chart } from '../Chart.tsx';
import { Report } from './sections.tsx';

export function Today(): ReactElement {
  const translate = useTranslate();
  type Hour = IntraDay['hours'][number];
  const drivers = [
    { label: 'reports.rostered', of: ({ rostered }: Hour) => rostered, isSteps: true },
    { label: 'reports.clocked_in', of: ({ clocked_in }: Hour) => clocked_in, isSteps: true },
  ];
  return (
    <Report from="GET /reports/today">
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
