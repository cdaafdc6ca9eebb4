import type { ReactElement } from 'react';
import { useState } from 'react';
import { mayBeLeft } from '../../../domain/field/leave.ts';
import type { LeftWith, Problem } from '../../../domain/field/problems.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Sheet } from '../parts/Sheet.tsx';
import { parcelsOf } from '../route/visits.ts';
import { AskOffice } from './AskOffice.tsx';
import { DeliverSheet } from './DeliverSheet.tsx';
import { FailSheet } from './FailSheet.tsx';
import type { SheetProps } from './proofForm.ts';
import { rulesOf } from './proofForm.ts';

type Way = { leftWith?: LeftWith; isInPart?: boolean } | { fails: true; problem?: Problem };

/** Each way on from a drop-off that is not plain. All of them work with no signal. */
export function ProblemSheet(props: SheetProps): ReactElement {
  const { visit, onClose } = props;
  const { translate } = useUi();
  const [way, setWay] = useState<Way>();
  const back = (): void => setWay(undefined);
  if (way)
    return 'fails' in way ? (
      <FailSheet {...props} problem={way.problem} onClose={back} />
    ) : (
      <DeliverSheet {...props} {...way} onClose={back} />
    );

  const rules = rulesOf(visit);
  const hasCash = visit.orderStops.some(({ order }) => order.cash_due > 0);
  const needsSomeone = hasCash || !mayBeLeft('safe_place', rules, 0);
  const choice = (text: string, chosen: Way): ReactElement => (
    <button type="button" className="way" onClick={() => setWay(chosen)}>
      {translate(text)}
    </button>
  );
  return (
    <Sheet title={visit.stop.address_line_1} onClose={onClose}>
      <h3>{translate('driver.ways.delivered')}</h3>
      {choice('problems.left_with.neighbour', { leftWith: 'neighbour' })}
      {!needsSomeone && choice('problems.left_with.safe_place', { leftWith: 'safe_place' })}
      {parcelsOf(visit).length > 1 && choice('driver.ways.in_part', { isInPart: true })}
      {hasCash && choice('driver.ways.less_cash', {})}
      <h3>{translate('driver.ways.not_delivered')}</h3>
      {choice('problems.wrong_address', { fails: true, problem: 'wrong_address' })}
      {rules.pin !== 'disabled' && choice('problems.no_pin', { fails: true, problem: 'no_pin' })}
      {choice('driver.cannot_deliver', { fails: true })}
      <AskOffice order={visit.order} />
    </Sheet>
  );
}
