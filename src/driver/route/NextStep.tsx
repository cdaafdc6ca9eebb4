import { type ReactElement, type ReactNode, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { whereAmI } from '../device/useLocation.ts';
import { useTask } from '../parts/Action.tsx';
import { FailSheet } from '../proofs/FailSheet.tsx';
import { ProofSheet } from '../proofs/ProofSheet.tsx';
import { rulesOf } from '../proofs/proofForm.ts';
import { ReturnSheet } from '../proofs/ReturnSheet.tsx';
import { SiteCodeSheet } from '../proofs/SiteCodeSheet.tsx';
import type { DriverReport } from '../state/outbox.ts';
import { record } from '../state/sync.ts';
import {
  canBeMade,
  isHeld,
  purposeOf,
  putOthersBack,
  stageOf,
  step,
  stepsUpTo,
  type Visit,
} from './visits.ts';

const SHEETS = { proof: ProofSheet, fail: FailSheet, site: SiteCodeSheet, return: ReturnSheet };

/** The one big button, and beside it at most one other way on. */
export function NextStep({ day, visit }: { day: DriverDay; visit: Visit }): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure } = useTask();
  const [open, setOpen] = useState<{ name: keyof typeof SHEETS; visit: Visit }>();
  const { kind } = visit.stop;
  const stage = stageOf(visit);

  const button = (text: string, onClick: () => void, look?: 'big'): ReactElement => (
    <button type="button" className={look} disabled={isBusy} aria-busy={isBusy} onClick={onClick}>
      {translate(text)}
    </button>
  );
  const doing = (reports: () => DriverReport[]) => () => run(() => record(reports()));
  const opening = (name: keyof typeof SHEETS) => () => setOpen({ name, visit });

  function mainButton(): ReactNode {
    if (!canBeMade(visit))
      return <p className="note">{translate(isHeld(visit) ? 'driver.held' : 'driver.collect_first')}</p>;
    if (kind === 'return')
      return button(
        purposeOf(visit) === 'warehouse' ? 'driver.handed_in' : 'driver.handed_back',
        opening('return'),
        'big',
      );
    if (stage === 'finish') return button(`driver.finish.${kind}`, opening('proof'), 'big');
    const reports = {
      accept: () =>
        day.orders.filter(({ status }) => status === 'assigned').map((order) => step(order, 'order_arrived')),
      start: () => [...putOthersBack(day, visit), ...stepsUpTo(visit, `${kind}_started`)],
      arrive: () => stepsUpTo(visit, `${kind}_arrived`, { location: whereAmI() }),
    };
    return button(`driver.stages.${stage}`, doing(reports[stage]), 'big');
  }

  function otherWay(): ReactNode {
    if (!canBeMade(visit)) return null;
    if (kind === 'return' && visit.order.status === 'on_hold') {
      return button(
        'driver.try_again',
        doing(() => [...putOthersBack(day, visit), step(visit.order, 'delivery_started')]),
      );
    }
    if (kind === 'delivery' && stage === 'finish') return button('driver.cannot_deliver', opening('fail'));
    return (
      kind === 'pickup' &&
      stage === 'arrive' &&
      rulesOf(visit).site_code !== 'disabled' &&
      button('driver.scan_site', opening('site'))
    );
  }

  // A sheet stays on its own stop however the route changes behind it, less any orders that have gone through meanwhile.
  const isStillThere = open?.visit.orderStops.some(({ job }) => job.id === visit.job.id);
  const OpenSheet = open && SHEETS[open.name];
  return (
    <footer className="stack">
      {failure}
      {otherWay()}
      {mainButton()}
      {OpenSheet && (
        <OpenSheet day={day} visit={isStillThere ? visit : open.visit} onClose={() => setOpen(undefined)} />
      )}
    </footer>
  );
}
