import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { addSeconds } from '../../../domain/time/instants.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useNow } from '../../ui/useNow.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { type DriverReport, isOwnDeed, type QueuedReport } from '../state/outbox.ts';
import { keep, markStuck, ownReports, phone, stuckReports, usePhone } from '../state/phone.ts';
import { sync } from '../state/sync.ts';

/** With a signal a report is gone in a moment, and is not worth a banner. */
const SLOW_SECONDS = 15;

const STEP_NAMES: Partial<Record<string, string>> = {
  pickup_arrived: 'driver.arrived',
  pickup_done: 'driver.done.pickup',
  delivery_arrived: 'driver.arrived',
  delivery_done: 'driver.done.delivery',
  on_hold: 'driver.cannot_deliver',
  pickup_failed: 'driver.cannot_pick_up',
  parcels_found: 'driver.take_aboard',
  returned: 'driver.handed_back',
  message: 'driver.message',
  door_note: 'driver.door.note',
  undo_arrival: 'driver.not_here',
};

function nameOf(report: DriverReport): string {
  if (report.type === 'step')
    return STEP_NAMES[report.event.order_status ?? report.event.event_type] ?? 'driver.stages.start';
  if (report.type === 'proof') return `driver.proofs.${report.proof.kind}`;
  if (report.type === 'message' || report.type === 'read') return 'driver.message';
  if (report.type === 'check_picture') return 'driver.proofs.picture';
  return report.type === 'break' ? 'driver.views.break' : 'driver.vehicle.check';
}

/** The server's own words for these are the office's, and hold the codes of statuses. */
const CHANGED = [
  'illegal_move',
  'not_your_order',
  'order_not_found',
  'not_found',
  'nothing_to_return',
  'order_ended',
  'job_closed',
];

function Report({ report }: { report: QueuedReport }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { refusal, isStuck, about, at } = report;
  function why(): string {
    if (!refusal) return translate('driver.stuck.why');
    if (CHANGED.includes(refusal.code)) return translate('driver.stuck.changed');
    const isPin = report.type === 'proof' && report.proof.kind === 'pin';
    return translate(isPin ? 'driver.stuck.pin' : 'driver.stuck.refused', { cause: refusal.message });
  }
  return (
    <li className="stack">
      <div className="spread">
        <span className="wide">
          <strong>{translate(nameOf(report))}</strong> {about}
        </span>
        <span className="muted">{format.time(at, phone().day?.time_zone ?? undefined)}</span>
      </div>
      {isStuck && (
        <>
          <p className="note alarm">{why()}</p>
          <div className="row ways">
            <Action onPress={() => keep({}, [report])}>{translate('driver.stuck.discard')}</Action>
            <Action onPress={() => markStuck([report], false).then(() => sync())}>
              {translate('driver.stuck.again')}
            </Action>
          </div>
        </>
      )}
    </li>
  );
}

/** Everything that the office has not heard: what waits for a signal, and what the server would not take. */
export function Unsent(): ReactNode {
  const { translate } = useUi();
  const state = usePhone();
  const [isOpen, setOpen] = useState(false);
  const slowSince = addSeconds(useNow(5), -SLOW_SECONDS);
  const [waiting, stuck] = [ownReports(state).filter(isOwnDeed), stuckReports(state)];
  const count = waiting.length;
  function text(): string | false {
    if (stuck.length > 0) return translate('driver.stuck.title', { count: stuck.length });
    if (!state.isOnline) return translate(count > 0 ? 'driver.offline_waiting' : 'driver.offline', { count });
    return waiting.some(({ at }) => at < slowSince) && translate('driver.sending', { count });
  }
  const banner = text();
  const all = [...stuck, ...waiting];
  return (
    <>
      {banner && (
        <button
          type="button"
          className={stuck.length > 0 ? 'banner alarm' : 'banner'}
          onClick={() => setOpen(true)}
        >
          {banner}
        </button>
      )}
      {isOpen && (
        <Sheet title={translate('driver.unsent')} onClose={() => setOpen(false)}>
          <p>{translate(all.length > 0 ? 'driver.unsent_help' : 'driver.all_sent')}</p>
          <ul className="card list padded" hidden={all.length === 0}>
            {all.map((report) => (
              <Report key={report.key} report={report} />
            ))}
          </ul>
        </Sheet>
      )}
    </>
  );
}
