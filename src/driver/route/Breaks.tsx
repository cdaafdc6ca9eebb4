import type { ReactElement, ReactNode } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { secondsBetween } from '../../../domain/time/instants.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useNow } from '../../ui/useNow.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { serverTime } from '../state/phone.ts';
import { record } from '../state/record.ts';
import { putOthersBack } from './steps.ts';
import type { Visit } from './visits.ts';
import { nextVisit, stageOf, visitsOf } from './visits.ts';

const LENGTHS = [15, 30, 45, 60];

/** By the server's clock. */
export function useBreakLeft({ break_until }: DriverDay): number {
  useNow(break_until ? 5 : 3600);
  return break_until ? Math.max(0, secondsBetween(serverTime(), break_until)) : 0;
}

export function BreakSheet({ day, onClose }: { day: DriverDay; onClose: () => void }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const begin = (minutes: number) => () =>
    record([...putOthersBack(day), { type: 'break', minutes }], translate('driver.views.break')).then(
      onClose,
    );
  return (
    <Sheet title={translate('driver.break.take')} onClose={onClose}>
      <p>{translate('driver.break.help')}</p>
      {LENGTHS.map((minutes) => (
        <Action key={minutes} onPress={begin(minutes)}>
          {format.duration(60 * minutes)}
        </Action>
      ))}
    </Sheet>
  );
}

export function OnBreak({ day, seconds }: { day: DriverDay; seconds: number }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const next = nextVisit(visitsOf(day));
  return (
    <main className="screen">
      <div className="body centred">
        <h1>{translate('driver.break.on')}</h1>
        <p className="figure">
          {translate('driver.break.left', { time: format.duration(Math.max(60, seconds)) })}
        </p>
        {next && <p className="muted">{translate('driver.then', { address: next.stop.address_line_1 })}</p>}
      </div>
      <footer>
        <Action look="big" onPress={() => record([{ type: 'break', minutes: 0 }])}>
          {translate('driver.break.end')}
        </Action>
      </footer>
    </main>
  );
}

/** The break that the plan has on the way to this stop. */
export function PlannedBreak({ day, visit }: { day: DriverDay; visit: Visit }): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  const seconds = visit.stop.break_seconds;
  if (!seconds || stageOf(visit) !== 'start') return null;
  return (
    <Action
      look="primary"
      onPress={() => record([...putOthersBack(day), { type: 'break', minutes: Math.ceil(seconds / 60) }])}
    >
      {translate('driver.break_first', { time: format.duration(seconds) })}
    </Action>
  );
}
