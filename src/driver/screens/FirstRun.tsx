import { type ReactElement, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Sheet } from '../parts/Sheet.tsx';
import { keep } from '../state/phone.ts';
import { PhoneChecklist } from './PhoneChecklist.tsx';
import { TrackerSheet } from './TrackerSheet.tsx';

/** Shown once to each driver who signs in on this phone. */
export function FirstRun({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const [isAtTracker, setAtTracker] = useState(false);
  const close = (): Promise<void> => keep({ hasSeenTracker: true });
  if (isAtTracker) return <TrackerSheet day={day} onClose={() => setAtTracker(false)} />;
  const footer = (
    <button type="button" onClick={close}>
      {translate(day.is_tracker_heard ? 'device.done' : 'driver.tracker.later')}
    </button>
  );
  return (
    <Sheet title={translate('device.first_run')} onClose={close} footer={footer}>
      <PhoneChecklist day={day} onTracker={() => setAtTracker(true)} />
      <p className="muted">{translate('device.find_later', { tab: translate('driver.tabs.today') })}</p>
    </Sheet>
  );
}
