import type { ReactNode } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';

/** The routes of later days. Their stops come when they are released. */
export function ComingUp({ day: { coming_up, time_zone } }: { day: DriverDay }): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  // The phone may hold a day that it read before the server was upgraded.
  if (!coming_up?.length) return null;
  return (
    <section className="coming-up">
      <h2>{translate('driver.coming_up')}</h2>
      <ul className="card list">
        {coming_up.map(({ id, day, starts_at, route_alias, place_name, order_count }) => (
          <li key={id}>
            <strong>
              {format.day(day)}
              {starts_at && `, ${format.time(starts_at, time_zone ?? undefined)}`}
            </strong>
            <div className="muted">
              {[route_alias, place_name, translate('driver.order_count', { count: order_count })]
                .filter(Boolean)
                .join(' · ')}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
