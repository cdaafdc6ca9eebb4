import { type ReactElement, useEffect, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useRenewedPush } from '../device/push.ts';
import { askForLastingStorage } from '../device/useGrants.ts';
import { useLocation } from '../device/useLocation.ts';
import { useWakeLock } from '../device/useWakeLock.ts';
import { Icon } from '../parts/Icon.tsx';
import { StoreTrouble } from '../parts/StoreTrouble.tsx';
import { RouteScreen } from '../route/RouteScreen.tsx';
import { visitsOf } from '../route/visits.ts';
import { usePhone } from '../state/phone.ts';
import { TalkBanner } from '../talk/TalkBanner.tsx';
import { TalkScreen } from '../talk/TalkScreen.tsx';
import { talkIn } from '../talk/talkAfter.ts';
import { Banners } from './Banners.tsx';
import { FirstRun } from './FirstRun.tsx';
import { Offers } from './Offers.tsx';
import { isTrackerQuiet, isWorking } from './PhoneChecklist.tsx';
import { Today } from './Today.tsx';
import { UndoBar } from './UndoBar.tsx';

const TABS = ['route', 'offers', 'messages', 'today'] as const;
type Tab = (typeof TABS)[number];

export function Working({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const { hasSeenTracker, storeFault } = usePhone();
  const [tab, setTab] = useState<Tab>('route');
  const hasRoute = day.stops.length > 0;
  const isLocationDenied = useLocation(isWorking(day));
  const counts = {
    route: visitsOf(day).length,
    offers: day.offers.length + day.marketplace.length,
    messages: talkIn(day).unread_ids.length,
    today: Number(isTrackerQuiet(day)),
  };

  // A driver with nothing to do is shown a new offer at once. One on a route is only buzzed.
  const newestOffer = Math.max(0, ...day.offers.map(({ id }) => id));
  useEffect(() => {
    if (newestOffer > 0) navigator.vibrate?.([200, 100, 200]);
    if (newestOffer > 0 && !hasRoute) setTab('offers');
  }, [newestOffer, hasRoute]);

  useWakeLock(hasRoute);
  useRenewedPush();
  useEffect(() => void askForLastingStorage(), []);

  return (
    <div className="screen">
      <UndoBar />
      {storeFault && <StoreTrouble fault={storeFault} />}
      <Banners day={day} isLocationDenied={isLocationDenied}>
        <TalkBanner day={day} isOnTalk={tab === 'messages'} />
      </Banners>
      {tab === 'route' && <RouteScreen day={day} />}
      {tab === 'offers' && <Offers day={day} onTaken={() => setTab('route')} />}
      {tab === 'messages' && <TalkScreen day={day} />}
      {tab === 'today' && <Today day={day} />}
      <nav className="tabs">
        {TABS.map((name) => (
          <button key={name} type="button" aria-current={name === tab && 'page'} onClick={() => setTab(name)}>
            <Icon name={name === 'messages' ? 'message' : name} />
            {translate(`driver.tabs.${name}`)}
            {counts[name] > 0 && <span className="count">{counts[name]}</span>}
          </button>
        ))}
      </nav>
      {!hasSeenTracker && <FirstRun day={day} />}
    </div>
  );
}
