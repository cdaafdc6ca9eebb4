import type { ReactElement } from 'react';
import { Columns, Tiles } from '../../../../resources/reports/figures.tsx';
import { ByDay, Report, Sites, TableExport } from './sections.tsx';

export function Pickup(): ReactElement {
  return (
    <Report from="GET /reports/overview">
      {({ total, days, sites }) => (
        <>
          <Tiles
            sums={total}
            metrics={['pickups', 'pickup_on_time', 'pickups_late', 'time_to_accept', 'waiting']}
          />
          <Columns>
            <ByDay days={days} bars={['pickup_on_time']} />
            <ByDay days={days} bars={['waiting']} action={<TableExport table="days" />} />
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
