import { type ReactElement, type ReactNode, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { addToHomeScreen, isApple, isOnHomeScreen } from '../device/homeScreen.ts';
import { useSubscriber } from '../device/push.ts';
import { askForLastingStorage, type Grants, useGrants } from '../device/useGrants.ts';
import { askForLocation } from '../device/useLocation.ts';
import { useTask } from '../parts/Action.tsx';
import { Icon } from '../parts/Icon.tsx';
import { usePhone } from '../state/phone.ts';

export const isWorking = (day: DriverDay): boolean => day.clocked_in_at !== null || day.stops.length > 0;

export const isTrackerQuiet = (day: DriverDay): boolean => isWorking(day) && Boolean(day.tracker_quiet_since);

interface ItemProps {
  title: string;
  isDone: boolean;
  isAlarming?: boolean;
  /** What it is for, or how to mend it by hand. */
  says?: string | false;
  /** The button's text, and what it does. */
  mend?: false | [string, () => Promise<unknown>];
}

function Item({ title, isDone, isAlarming, says, mend }: ItemProps): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure } = useTask();
  return (
    <li aria-label={translate(title)}>
      <div className="row">
        <span
          className={isDone ? 'tick ticked' : 'tick'}
          role="img"
          aria-label={translate(isDone ? 'device.is_set_up' : 'device.is_not_set_up')}
        >
          {isDone && <Icon name="done" />}
        </span>
        <strong className="wide">{translate(title)}</strong>
        {mend && (
          <button type="button" disabled={isBusy} aria-busy={isBusy} onClick={() => run(mend[1])}>
            {translate(mend[0])}
          </button>
        )}
      </div>
      {says && <p className={isAlarming ? 'note warn' : 'muted'}>{says}</p>}
      {failure}
    </li>
  );
}

interface GrantProps {
  grants: Grants;
  /** Reads the grants again. */
  look: () => Promise<void>;
}

function HomeScreen({ grants: { homeScreen }, look }: GrantProps): ReactElement {
  const { translate } = useUi();
  const byHand = isApple()
    ? `${translate('device.home.apple')} ${translate('device.home.sign_in_again')}`
    : translate('device.home.by_menu');
  return (
    <Item
      title="device.home.title"
      isDone={homeScreen === 'added'}
      says={homeScreen === 'by_hand' && byHand}
      mend={homeScreen === 'offered' && ['device.home.add', () => addToHomeScreen().then(look)]}
    />
  );
}

function Location({ grants: { location }, look }: GrantProps): ReactElement {
  const { translate } = useUi();
  const blocked = isApple() ? 'device.location.blocked_apple' : 'device.blocked';
  return (
    <Item
      title="device.location.title"
      isDone={location === 'granted'}
      says={location !== 'granted' && translate(location === 'denied' ? blocked : 'device.location.why')}
      mend={location !== 'granted' && ['device.allow', () => askForLocation().then(look)]}
    />
  );
}

function Notifications({ grants: { push }, look }: GrantProps): ReactElement {
  const { translate } = useUi();
  const { hasPush = false, isOnline } = usePhone();
  const isDone = push === 'granted' && hasPush;
  const canAsk = !isDone && (push === 'default' || push === 'granted');
  const subscribe = useSubscriber(canAsk);
  function says(): string {
    if (!push) return isApple() && !isOnHomeScreen() ? 'device.push.needs_home' : 'device.push.cannot';
    if (push === 'denied') return isApple() ? 'device.push.blocked_apple' : 'device.blocked';
    return isOnline ? 'device.push.why' : 'driver.needs_signal';
  }
  return (
    <Item
      title="device.push.title"
      isDone={isDone}
      says={!isDone && translate(says())}
      mend={canAsk && subscribe && ['device.allow', () => subscribe().finally(look)]}
    />
  );
}

function Storage({ grants: { isStorageLasting }, look }: GrantProps): ReactElement {
  const { translate } = useUi();
  const [isRefused, setRefused] = useState(false);
  async function ask(): Promise<void> {
    setRefused(!(await askForLastingStorage()));
    await look();
  }
  return (
    <Item
      title="device.storage.title"
      isDone={isStorageLasting}
      says={!isStorageLasting && translate(isRefused ? 'device.storage.refused' : 'device.storage.why')}
      mend={!isStorageLasting && ['device.allow', ask]}
    />
  );
}

interface Props {
  day: DriverDay;
  onTracker: () => void;
}

function Tracking({ day, onTracker }: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { has_tracker, is_tracker_heard, tracker_quiet_since: since } = day;
  const isQuiet = isTrackerQuiet(day);
  function says(): string {
    if (is_tracker_heard) return translate('device.tracker.heard');
    if (!since) return translate(has_tracker ? 'device.tracker.unheard' : 'driver.tracker.why');
    const time = format.moment(since, day.time_zone ?? undefined);
    return translate(isQuiet ? 'device.tracker.quiet' : 'device.tracker.resting', { time });
  }
  return (
    <Item
      title="driver.tracker.title"
      isDone={is_tracker_heard || (Boolean(since) && !isQuiet)}
      isAlarming={isQuiet}
      says={says()}
      mend={[has_tracker ? 'device.tracker.check' : 'driver.tracker.set_up', async () => onTracker()]}
    />
  );
}

/** What is set up on this phone, and a way to mend each thing that is not. */
export function PhoneChecklist({ day, onTracker }: Props): ReactNode {
  const [grants, look] = useGrants();
  if (!grants) return null;
  return (
    <ul className="card list checklist">
      <HomeScreen grants={grants} look={look} />
      <Location grants={grants} look={look} />
      <Notifications grants={grants} look={look} />
      <Tracking day={day} onTracker={onTracker} />
      <Storage grants={grants} look={look} />
    </ul>
  );
}
