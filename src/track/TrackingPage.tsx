import { lazy, type ReactElement, Suspense, useState } from 'react';
import type { BareTracking } from '../../domain/field/tracking.ts';
import { useUi } from '../ui/UiContext.ts';
import { keyInAddress, remember } from './address.ts';
import { ChooseLeave } from './ChooseLeave.tsx';
import { ChooseTime } from './ChooseTime.tsx';
import { DeliveryNote, MessageChoice, RateDelivery } from './CustomerForms.tsx';
import { Details } from './Details.tsx';
import { Handover } from './Handover.tsx';
import { Headline } from './Headline.tsx';
import { Timeline } from './Timeline.tsx';
import { Unlock } from './Unlock.tsx';
import { useTracking } from './useTracking.ts';

const TrackingMap = lazy(() => import('./TrackingMap.tsx'));

function Company({ name, logo_url }: BareTracking['company']): ReactElement {
  return (
    <>
      {logo_url ? (
        <img className="logo" src={logo_url} alt="" />
      ) : (
        <span className="logo initial" aria-hidden="true">
          {[...name][0]}
        </span>
      )}
      <strong>{name}</strong>
    </>
  );
}

export function TrackingPage(): ReactElement {
  const { translate } = useUi();
  const [key, setKey] = useState(keyInAddress);
  const { tracking, line } = useTracking(key);

  function unlock(given: string): void {
    remember('key', given);
    setKey(given);
  }

  if (line === 'no_such_order')
    return (
      <main className="alone">
        <h1>{translate('track.missing.title')}</h1>
        <p className="muted">{translate('track.missing.help')}</p>
      </main>
    );
  if (line === 'held_back')
    return (
      <main className="held">
        <section className="card unlock">
          <h1>{translate('track.held.title')}</h1>
          <p className="muted">{translate('track.held.help')}</p>
        </section>
        <Unlock onUnlock={unlock} />
      </main>
    );

  const lineState = (
    <span role="status" className={`line ${line}`}>
      {translate(`track.line.${line}`)}
    </span>
  );
  if (!tracking) return <main className="alone">{lineState}</main>;
  const open = tracking.access === 'open' ? tracking : null;

  return (
    <>
      <header>
        <Company {...tracking.company} />
        {lineState}
      </header>
      <main>
        <Headline tracking={tracking} />
        {open && <Handover tracking={open} />}
        {open?.choices.move && <ChooseTime tracking={open} />}
        {open?.can_rate && <RateDelivery tracking={open} />}
        {tracking.access === 'open' && tracking.location && (
          <section className="card map-card" aria-label={translate('track.map')}>
            <Suspense>
              <TrackingMap door={tracking.location} tracking={tracking} />
            </Suspense>
          </section>
        )}
        {open && (open.choices.leave || open.choices.may_leave_with.length > 0) && (
          <ChooseLeave tracking={open} />
        )}
        {open && <Details tracking={open} />}
        {open?.can_leave_note && <DeliveryNote tracking={open} />}
        {tracking.access === 'locked' && <Unlock onUnlock={unlock} />}
        {tracking.access === 'closed' && <p className="card muted">{translate('track.closed')}</p>}
        <Timeline tracking={tracking} />
        {open && open.gets_messages !== null && <MessageChoice getsMessages={open.gets_messages} />}
      </main>
    </>
  );
}
