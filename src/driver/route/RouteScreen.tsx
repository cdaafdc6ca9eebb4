import { lazy, type ReactElement, Suspense, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Icon } from '../parts/Icon.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { usePhone } from '../state/phone.ts';
import { record } from '../state/record.ts';
import { command } from '../state/sync.ts';
import { BreakSheet, OnBreak, PlannedBreak, useBreakLeft } from './Breaks.tsx';
import { ComingUp } from './ComingUp.tsx';
import { FindParcel } from './FindParcel.tsx';
import { NextStep } from './NextStep.tsx';
import { StopList } from './StopList.tsx';
import { makeFor, waitsForDriver } from './steps.ts';
import { VisitCard } from './VisitCard.tsx';
import { canBeMade, isHeld, nextVisit, stageOf, type Visit, visitsOf } from './visits.ts';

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

/** Nobody need tap to set off for the next drop-off. It waits for an undo. */
function useSettingOff(day: DriverDay, next: Visit | undefined, isResting: boolean): void {
  const { held } = usePhone();
  const isDue =
    next?.stop.kind === 'delivery' && canBeMade(next) && stageOf(next) === 'start' && !waitsForDriver(next);
  // If the server will not have it, it is not tried again until the order has changed.
  const due =
    isDue && !held && !isResting && next.orderStops.map(({ order }) => `${order.id} ${order.version}`).join();
  const tried = useRef<string>(null);
  const setOff = useEffectEvent(() => next && record(makeFor(day, next, 'started')));
  useEffect(() => {
    if (held || isResting) tried.current = null;
    if (!due || tried.current === due) return;
    tried.current = due;
    setOff();
  }, [due, held, isResting]);
}

const VIEWS = { stops: 'list', map: 'map', scan: 'scan', break: 'break' } as const;

/** The next stop fills the screen, with its step under the thumb. The rest of the round is one tap away. */
export function RouteScreen({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const [chosenKey, setChosenKey] = useState<string>();
  const [view, setView] = useState<keyof typeof VIEWS>();
  const breakLeft = useBreakLeft(day);
  const visits = visitsOf(day);
  const next = nextVisit(visits);
  useSettingOff(day, next, breakLeft > 0);
  const shown = visits.find(({ key }) => key === chosenKey) ?? next;
  if (breakLeft > 0) return <OnBreak day={day} seconds={breakLeft} />;
  if (!shown) return <NoRoute day={day} />;

  const close = (): void => setView(undefined);
  function choose(visit: Visit): void {
    setChosenKey(visit === next ? undefined : visit.key);
    close();
  }
  const after = visits.find((visit) => visit !== next && !isHeld(visit));
  return (
    <main className="screen">
      <div className="row tiles views">
        {(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((name) => (
          <button key={name} type="button" onClick={() => setView(name)}>
            <Icon name={VIEWS[name]} />
            {translate(`driver.views.${name}`)}
          </button>
        ))}
      </div>
      <div className="body" key={shown.key}>
        {next && shown !== next && (
          <button type="button" className="quiet" onClick={() => choose(next)}>
            {translate('driver.back_to_next', { address: next.stop.address_line_1 })}
          </button>
        )}
        <PlannedBreak day={day} visit={shown} />
        <VisitCard day={day} visit={shown} />
        <p className="spread muted">
          <span className="line">
            {after && shown === next && translate('driver.then', { address: after.stop.address_line_1 })}
          </span>
          <span className="whole">{translate('driver.stops_left', { count: visits.length })}</span>
        </p>
      </div>
      <NextStep day={day} visit={shown} isNext={shown === next} onActed={() => setChosenKey(undefined)} />
      {view === 'stops' && <StopList day={day} next={next} onChoose={choose} onClose={close} />}
      {view === 'scan' && <FindParcel day={day} onChoose={choose} onClose={close} />}
      {view === 'break' && <BreakSheet day={day} onClose={close} />}
      {view === 'map' && (
        <Sheet title={translate('driver.views.map')} onClose={close}>
          <Suspense>
            <RouteMap day={day} onChoose={choose} />
          </Suspense>
        </Sheet>
      )}
    </main>
  );
}
