import type { ReactElement } from 'react';
import type { OpenTracking, Tracking } from '../../domain/field/tracking.ts';
import { sectorLabelKey } from '../../domain/orders/wording.ts';
import type { Instant } from '../../domain/time/instants.ts';
import { useFormat } from '../ui/format.ts';
import { StatusIcon } from '../ui/StatusChip.tsx';
import { statusColour } from '../ui/statusLook.ts';
import { useUi } from '../ui/UiContext.ts';
import { useNow } from '../ui/useNow.ts';
import { STAGES_BEGUN, setbackOf, shownStatus } from './story.ts';

const STAGES = ['open', 'pickup_arrived', 'delivery_started', 'delivery_done'] as const;
const LATE_AFTER_SECONDS = 300;

function Stages({ begun }: { begun: number }): ReactElement {
  return (
    <div className="stages" aria-hidden="true">
      {STAGES.map((stage, index) => (
        <span key={stage} className={index < begun ? 'begun' : undefined}>
          <i>
            <StatusIcon status={stage} size={18} />
          </i>
        </span>
      ))}
    </div>
  );
}

function Arrival({ eta, zone }: { eta: Instant; zone: string }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const seconds = (Date.parse(eta) - new Date(useNow()).getTime()) / 1000;
  const overdue = seconds < -LATE_AFTER_SECONDS ? 'track.eta.late' : 'track.eta.soon';
  return (
    <p className="arrival">
      <small>{translate('track.eta.label')}</small>
      <time dateTime={eta}>{format.moment(eta, zone)}</time>
      <span>
        {seconds < 60 ? translate(overdue) : translate('track.eta.in', { time: format.duration(seconds) })}
      </span>
    </p>
  );
}

function Turn({ stops_before, status }: OpenTracking): ReactElement | null {
  const { translate } = useUi();
  if (stops_before === null || status === 'delivery_arrived') return null;
  const key = ['track.turn.next', 'track.turn.one'][stops_before] ?? 'track.turn.many';
  return <p className="turn">{translate(key, { count: stops_before })}</p>;
}

/** A delivery that was not put whole into the customer's hands. */
function Outcome({ left, undelivered_count }: OpenTracking): ReactElement {
  const { translate } = useUi();
  return (
    <>
      {left && (
        <p className="turn">{[translate(`track.left.${left.with}`), left.text].filter(Boolean).join(': ')}</p>
      )}
      {undelivered_count > 0 && (
        <p className="turn">{translate('track.undelivered', { count: undelivered_count })}</p>
      )}
    </>
  );
}

/** What the customer came to learn: how things stand, and when to be at the door. */
export function Headline({ tracking }: { tracking: Tracking }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const status = shownStatus(tracking);
  const setback = setbackOf(tracking);
  const title = translate(setback ? 'track.setback.title' : sectorLabelKey(tracking.wording, status));
  const begun = STAGES_BEGUN[status];
  const done = status === 'delivery_done' && tracking.timeline.findLast(({ step }) => step === status);
  const tone = begun && !done ? 'var(--accent)' : statusColour(status);

  return (
    <section className="card headline" style={{ color: tone }}>
      <title>{`${title} · ${tracking.company.name}`}</title>
      <h1 aria-live="polite">{title}</h1>
      {setback && <p className="muted">{translate(`track.setback.${setback}`)}</p>}
      {tracking.eta_at && status !== 'delivery_arrived' && (
        <Arrival eta={tracking.eta_at} zone={tracking.time_zone} />
      )}
      {done && (
        <p className="arrival">
          <time dateTime={done.occurred_at}>{format.moment(done.occurred_at, tracking.time_zone)}</time>
        </p>
      )}
      {tracking.access === 'open' && <Outcome {...tracking} />}
      {begun && <Stages begun={begun} />}
      {tracking.access === 'open' && <Turn {...tracking} />}
    </section>
  );
}
