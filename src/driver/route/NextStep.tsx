import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { isPlainDrop, rulesOf } from '../proofs/proofForm.ts';
import type { DriverReport } from '../state/outbox.ts';
import { keep, usePhone } from '../state/phone.ts';
import { record } from '../state/record.ts';
import { keepGeofence } from './geofence.ts';
import { leaveAskedAt } from './leave.ts';
import type { SheetName } from './StopSheet.tsx';
import { StopSheet } from './StopSheet.tsx';
import { makeFor, step, stepsUpTo, tryAgain, undoArrival, waitsForDriver } from './steps.ts';
import type { Visit } from './visits.ts';
import { canBeMade, isHeld, isWayBackFetch, mayTryAgain, parcelsOf, purposeOf, stageOf } from './visits.ts';

interface Props {
  day: DriverDay;
  visit: Visit;
  isNext: boolean;
  /** The driver has acted on the stop, so the route says again which is shown. */
  onActed: () => void;
}

/** The one big button, and above it the other ways on. */
export function NextStep({ day, visit, isNext, onActed }: Props): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure } = useTask();
  const [open, setOpen] = useState<{ name: SheetName; visit: Visit }>();
  const { kind, address_line_1 } = visit.stop;
  const { nearIds = [] } = usePhone();
  const stage = stageOf(visit);
  // The big button must not turn into "Delivered" under a thumb that means "I have arrived".
  const isOnlyNear = visit.orderStops.some(({ order }) => nearIds.includes(order.id));

  const button = (text: string, onClick: () => void, look = 'wide'): ReactElement => (
    <button
      key={look === 'big' ? look : text}
      type="button"
      className={look}
      disabled={isBusy}
      aria-busy={isBusy}
      onClick={onClick}
    >
      {translate(text)}
    </button>
  );
  const opening = (name: SheetName) => () => setOpen({ name, visit });
  /** With `done`, the text that it can be undone by. */
  const doing = (reports: () => DriverReport[], done?: string) => () =>
    run(async () => {
      await record(reports(), done && `${translate(done)} · ${address_line_1}`);
      onActed();
    });
  const atTheDoor = (reports: () => DriverReport[]) => () => {
    keepGeofence(visit, translate);
    return reports();
  };
  const setOff = doing(() => makeFor(day, visit, 'started'));
  const arrive = doing(
    atTheDoor(() => {
      if (isOnlyNear) keep({ nearIds: [] });
      return makeFor(day, visit, 'arrived');
    }),
    'driver.arrived',
  );
  const takeBack = doing(() => visit.orderStops.map(({ order }) => undoArrival(order)));

  function forPickup(): [ReactNode, ReactNode] {
    const cannot = button('driver.cannot_pick_up', opening('fail'));
    const accept = doing(() =>
      day.orders
        .filter(({ status }) => status === 'assigned')
        .map((order) => step(order, 'order_arrived', { only_from: 'assigned' })),
    );
    if (stage === 'accept') return [null, button('driver.stages.accept', accept, 'big')];
    if (stage === 'start') return [cannot, button('driver.stages.start', setOff, 'big')];
    const hasSiteCode = rulesOf(visit).site_code !== 'disabled';
    const other =
      stage === 'arrive'
        ? hasSiteCode && button('driver.scan_site', opening('site'))
        : !isWayBackFetch(visit) && button('driver.not_here', takeBack);
    return [
      <>
        {other}
        {cannot}
      </>,
      stage === 'arrive'
        ? button('driver.stages.arrive', arrive, 'big')
        : button('driver.finish.pickup', opening('load'), 'big'),
    ];
  }

  function forDropOff(): [ReactNode, ReactNode] {
    const problem = button('driver.problem', opening('problem'));
    if (stage !== 'finish' || isOnlyNear)
      return [
        <>
          {isOnlyNear && button('driver.not_here', takeBack)}
          {(!isNext || (stage === 'start' && waitsForDriver(visit))) &&
            button(isNext ? 'driver.stages.start' : 'driver.go_next', setOff)}
          {problem}
        </>,
        button('driver.stages.arrive', arrive, 'big'),
      ];
    const deliver = doing(
      atTheDoor(() => stepsUpTo(visit, 'delivery_done')),
      'driver.done.delivery',
    );
    const [isPlain, leave] = [isPlainDrop(visit), leaveAskedAt(visit)];
    return [
      <>
        {button('driver.not_here', takeBack)}
        {leave
          ? button(`problems.left_with.${leave.with}`, opening('leave'))
          : isPlain && button('driver.add_proof', opening('deliver'))}
        {problem}
      </>,
      isPlain
        ? button('driver.done.delivery', deliver, 'big')
        : button('driver.finish.delivery', opening('deliver'), 'big'),
    ];
  }

  function forReturn(): [ReactNode, ReactNode] {
    const [only, ...others] = visit.orderStops;
    const mayRetry = only && others.length === 0 && mayTryAgain(only.order);
    return [
      mayRetry &&
        button(
          'driver.try_again',
          doing(() => tryAgain(day, only.order), 'driver.try_again'),
        ),
      button(
        purposeOf(visit) === 'warehouse' ? 'driver.handed_in' : 'driver.handed_back',
        opening('return'),
        'big',
      ),
    ];
  }

  function blocked(): [ReactNode, ReactNode] {
    const mayHandBack =
      isHeld(visit) && kind === 'delivery' && parcelsOf(visit).some(({ holder }) => holder === 'driver');
    return [
      mayHandBack && button('driver.handed_back', opening('return')),
      <p key="why" className="note">
        {translate(isHeld(visit) ? 'driver.held' : 'driver.collect_first')}
      </p>,
    ];
  }

  const [others, main] = canBeMade(visit)
    ? { pickup: forPickup, delivery: forDropOff, return: forReturn }[kind]()
    : blocked();
  return (
    <footer className="stack">
      {failure}
      {others && <div className="row ways">{others}</div>}
      {main}
      {open && (
        <StopSheet
          {...open}
          day={day}
          onClose={() => setOpen(undefined)}
          onDone={() => {
            setOpen(undefined);
            onActed();
          }}
        />
      )}
    </footer>
  );
}
