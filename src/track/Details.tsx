import type { ReactElement, ReactNode } from 'react';
import type { OpenTracking } from '../../domain/field/tracking.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { useNow } from '../ui/useNow.ts';
import { STAGES_BEGUN } from './story.ts';

/** A phone stops reporting behind its navigation app, and an old pin must not pass for a fresh one. */
const STALE_SECONDS = 90;

function Row({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div>
      <dt>{useUi().translate(label)}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Details({ tracking }: { tracking: OpenTracking }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const now = new Date(useNow()).getTime();
  const { promise, support_phone, driver_first_name, driver_seen_at, time_zone, status } = tracking;
  const silence = driver_seen_at ? (now - Date.parse(driver_seen_at)) / 1000 : 0;
  const isAwaited = status in STAGES_BEGUN && status !== 'delivery_done';

  return (
    <section className="card">
      <dl>
        <Row label="track.address">
          {[tracking.address_line_1, tracking.address_line_2, tracking.postal_code]
            .filter(Boolean)
            .join('\n')}
        </Row>
        {promise && isAwaited && (
          <Row label={promise.from ? 'track.window' : 'track.deadline'}>
            {[promise.from, promise.until]
              .flatMap((time) => (time ? format.moment(time, time_zone) : []))
              .join(' – ')}
          </Row>
        )}
        {driver_first_name && (
          <Row label="track.driver">
            {driver_first_name}
            {silence > STALE_SECONDS && (
              <small>{translate('track.seen', { time: format.duration(silence) })}</small>
            )}
          </Row>
        )}
        <Row label="track.number">{tracking.number}</Row>
      </dl>
      {support_phone && (
        <a className="button quiet" href={`tel:${support_phone.replace('(0)', '').replace(/[^+\d]/g, '')}`}>
          {translate('track.call', { phone: support_phone })}
        </a>
      )}
    </section>
  );
}
