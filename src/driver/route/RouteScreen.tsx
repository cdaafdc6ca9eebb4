import { lazy, type ReactElement, type ReactNode, Suspense, useRef, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Icon } from '../parts/Icon.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { command } from '../state/sync.ts';
import { ComingUp } from './ComingUp.tsx';
import { NextStep } from './NextStep.tsx';
import { VisitCard } from './VisitCard.tsx';
import { nextVisit, purposeOf, type Visit, visitsOf } from './visits.ts';

const RouteMap = lazy(() => import('./RouteMap.tsx'));

function NoRoute({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  return (
    <main className="screen">
      <div className="body centred">
        <h1>{translate(day.clocked_in_at ? 'driver.all_done' : 'driver.clocked_out')}</h1>
        <p className="muted">{translate(day.clocked_in_at ? 'driver.keep_open' : 'driver.clock_in_first')}</p>
        <ComingUp day={day} />
      </div>
      {!day.clocked_in_at && (
        <footer>
          <Action look="big" onPress={() => command('POST /api/mobile/v1/clock_in')}>
            {translate('driver.clock_in')}
          </Action>
        </footer>
      )}
    </main>
  );
}

function BreakNote({ visit: { stop } }: { visit: Visit }): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  if (!stop.break_seconds) return null;
  return (
    <p className="break">{translate('driver.break_first', { time: format.duration(stop.break_seconds) })}</p>
  );
}

function VisitList({
  visits,
  shown,
  onChoose,
}: {
  visits: Visit[];
  shown: Visit;
  onChoose: (visit: Visit) => void;
}): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  return (
    <ol className="card list">
      {visits.map((visit, index) => (
        <li key={visit.key}>
          <BreakNote visit={visit} />
          <button
            type="button"
            className="stop"
            aria-current={visit === shown && 'step'}
            onClick={() => onChoose(visit)}
          >
            <span className={`number ${visit.stop.kind}`}>{index + 1}</span>
            <span className="wide">
              <strong>{visit.stop.address_line_1}</strong>
              <span className="muted">
                {translate(`driver.kinds.${purposeOf(visit)}`)} ·{' '}
                {visit.orderStops.length > 1
                  ? translate('driver.order_count', { count: visit.orderStops.length })
                  : visit.order.number}
              </span>
            </span>
            {visit.orderStops.some(({ order }) => order.messages.length > 0) && (
              <span role="img" aria-label={translate('driver.message')}>
                <Icon name="message" />
              </span>
            )}
            {visit.stop.eta_at && (
              <span className="muted">{format.time(visit.stop.eta_at, visit.order.time_zone)}</span>
            )}
          </button>
        </li>
      ))}
    </ol>
  );
}

/** The stop in hand, the rest of the route beneath it, and the next step under the thumb. */
export function RouteScreen({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const [chosenKey, setChosenKey] = useState<string>();
  const [isMapOpen, setMapOpen] = useState(false);
  const body = useRef<HTMLDivElement>(null);
  const visits = visitsOf(day);
  const shown = visits.find(({ key }) => key === chosenKey) ?? nextVisit(visits);
  if (!shown) return <NoRoute day={day} />;

  function choose(visit: Visit): void {
    setChosenKey(visit.key);
    setMapOpen(false);
    body.current?.scrollTo({ top: 0 });
  }
  return (
    <main className="screen">
      <div className="body" ref={body}>
        <BreakNote visit={shown} />
        <VisitCard key={shown.key} visit={shown} />
        <div className="spread">
          <h2>{translate('driver.stops_left', { count: visits.length })}</h2>
          <button type="button" className="quiet" onClick={() => setMapOpen(true)}>
            {translate('driver.map')}
          </button>
        </div>
        <VisitList visits={visits} shown={shown} onChoose={choose} />
        <ComingUp day={day} />
      </div>
      <NextStep day={day} visit={shown} />
      {isMapOpen && (
        <Sheet title={translate('driver.map')} onClose={() => setMapOpen(false)}>
          <Suspense>
            <RouteMap visits={visits} onChoose={choose} />
          </Suspense>
        </Sheet>
      )}
    </main>
  );
}
