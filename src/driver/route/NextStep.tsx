import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { DeliverSheet } from '../proofs/DeliverSheet.tsx';
import { FailSheet } from '../proofs/FailSheet.tsx';
import { LoadSheet } from '../proofs/LoadSheet.tsx';
import { ProblemSheet } from '../proofs/ProblemSheet.tsx';
import { isPlainDrop, rulesOf } from '../proofs/proofForm.ts';
import { ReturnSheet } from '../proofs/ReturnSheet.tsx';
import { SiteCodeSheet } from '../proofs/SiteCodeSheet.tsx';
import type { DriverReport } from '../state/outbox.ts';
import { record } from '../state/record.ts';
import { keepGeofence } from './geofence.ts';
import { makeFor, step, stepsUpTo, tryAgain, undoArrival } from './steps.ts';
import type { OrderStop, Visit } from './visits.ts';
import { canBeMade, isHeld, isWayBackFetch, purposeOf, stageOf, visitsOf } from './visits.ts';

const SHEETS = {
  load: LoadSheet,
  deliver: DeliverSheet,
  problem: ProblemSheet,
  fail: FailSheet,
  site: SiteCodeSheet,
  return: ReturnSheet,
};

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
  const [open, setOpen] = useState<{ name: keyof typeof SHEETS; visit: Visit }>();
  const { kind, address_line_1 } = visit.stop;
  const stage = stageOf(visit);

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
  const opening = (name: keyof typeof SHEETS) => () => setOpen({ name, visit });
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
    atTheDoor(() => makeFor(day, visit, 'arrived')),
    'driver.arrived',
  );
  const takeBack = doing(() => visit.orderStops.map(({ order }) => undoArrival(order)));

  function forPickup(): [ReactNode, ReactNode] {
    const cannot = !isWayBackFetch(visit) && button('driver.cannot_pick_up', opening('fail'));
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
        : cannot && button('driver.not_here', takeBack);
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
    if (stage !== 'finish')
      return [
        <>
          {(!isNext || (stage === 'start' && visit.stop.break_seconds > 0)) &&
            button(isNext ? 'driver.stages.start' : 'driver.go_next', setOff)}
          {problem}
        </>,
        button('driver.stages.arrive', arrive, 'big'),
      ];
    const deliver = doing(
      atTheDoor(() => stepsUpTo(visit, 'delivery_done')),
      'driver.done.delivery',
    );
    const isPlain = isPlainDrop(visit);
    return [
      <>
        {button('driver.not_here', takeBack)}
        {isPlain && button('driver.add_proof', opening('deliver'))}
        {problem}
      </>,
      isPlain
        ? button('driver.done.delivery', deliver, 'big')
        : button('driver.finish.delivery', opening('deliver'), 'big'),
    ];
  }

  function forReturn(): [ReactNode, ReactNode] {
    const [only, ...others] = visit.orderStops;
    const mayRetry = only && others.length === 0 && only.order.status === 'on_hold';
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

  const blocked = <p className="note">{translate(isHeld(visit) ? 'driver.held' : 'driver.collect_first')}</p>;
  const [others, main] = canBeMade(visit)
    ? { pickup: forPickup, delivery: forDropOff, return: forReturn }[kind]()
    : [null, blocked];
  // A sheet stays on its own stop however the route changes behind it, less any orders that have gone through meanwhile.
  const isOpenJob = ({ job }: OrderStop): boolean =>
    open?.visit.orderStops.some((own) => own.job.id === job.id) ?? false;
  const OpenSheet = open && SHEETS[open.name];
  return (
    <footer className="stack">
      {failure}
      {others && <div className="row ways">{others}</div>}
      {main}
      {OpenSheet && (
        <OpenSheet
          day={day}
          visit={visitsOf(day).find(({ orderStops }) => orderStops.some(isOpenJob)) ?? open.visit}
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
