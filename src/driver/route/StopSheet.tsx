import type { ReactElement } from 'react';
import { DeliverSheet } from '../proofs/DeliverSheet.tsx';
import { FailSheet } from '../proofs/FailSheet.tsx';
import { LoadSheet } from '../proofs/LoadSheet.tsx';
import { ProblemSheet } from '../proofs/ProblemSheet.tsx';
import type { SheetProps } from '../proofs/proofForm.ts';
import { ReturnSheet } from '../proofs/ReturnSheet.tsx';
import { SiteCodeSheet } from '../proofs/SiteCodeSheet.tsx';
import { NewsSheet } from '../screens/RouteNews.tsx';
import { usePhone } from '../state/phone.ts';
import { leaveAskedAt } from './leave.ts';
import type { OrderStop } from './visits.ts';
import { callOf, visitsOf } from './visits.ts';

const LeaveSheet = (props: SheetProps): ReactElement => (
  <DeliverSheet {...props} leftWith={leaveAskedAt(props.visit)?.with} />
);

const SHEETS = {
  leave: LeaveSheet,
  load: LoadSheet,
  deliver: DeliverSheet,
  problem: ProblemSheet,
  fail: FailSheet,
  site: SiteCodeSheet,
  return: ReturnSheet,
};
export type SheetName = keyof typeof SHEETS;

/** It stays on the stop that it was opened for, however the route changes. A change to that stop comes up over it. */
export function StopSheet({ name, visit: opened, ...props }: SheetProps & { name: SheetName }): ReactElement {
  const { news = [] } = usePhone();
  const isOwn = ({ job }: OrderStop): boolean => opened.orderStops.some((own) => own.job.id === job.id);
  const candidates = visitsOf(props.day).filter(({ orderStops }) => orderStops.some(isOwn));
  const visit = candidates.find((each) => callOf(each) === callOf(opened));
  const orderIds = [opened, ...candidates].flatMap(({ orderStops }) =>
    orderStops.map(({ order }) => order.id),
  );
  const changes = news.filter(({ order_id = 0 }) => orderIds.includes(order_id));
  const OwnSheet = SHEETS[name];
  return (
    <>
      <OwnSheet {...props} visit={visit ?? opened} />
      {changes.length > 0 && <NewsSheet news={changes} onSeen={() => visit || props.onClose()} />}
    </>
  );
}
