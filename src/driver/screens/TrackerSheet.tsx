import { type ReactElement, useState } from 'react';
import type { DriverDay, LinkCode } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { isApple } from '../device/homeScreen.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { call } from '../state/api.ts';
import { sync } from '../state/sync.ts';

const APP_STORE = 'https://apps.apple.com/app/traccar-client/id843156974';
const PLAY_STORE = 'https://play.google.com/store/apps/details?id=org.traccar.client';

function Settings({ code: { url, svg } }: { code: LinkCode }): ReactElement {
  const { translate } = useUi();
  const { origin, pathname, searchParams } = new URL(url);
  const inApp = `org.traccar.client://setup?${searchParams}&${new URLSearchParams({ url: origin + pathname })}`;
  return (
    <>
      <a className="button primary" href={inApp}>
        {translate('driver.tracker.open')}
      </a>
      <details>
        <summary>{translate('device.tracker.did_not_open')}</summary>
        <div className="stack">
          <p className="muted">{translate('device.tracker.by_hand')}</p>
          <code>{origin + pathname}</code>
          <code>{searchParams.get('id')}</code>
          <img
            className="qr"
            alt={translate('driver.tracker.title')}
            src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
          />
        </div>
      </details>
    </>
  );
}

/** Walks through Traccar Client. The pulse changes with its first position, so the sheet confirms that by itself. */
export function TrackerSheet({ day, onClose }: { day: DriverDay; onClose: () => void }): ReactElement {
  const { translate } = useUi();
  const [code, setCode] = useState<LinkCode>();
  const { has_tracker, is_tracker_heard } = day;
  async function setUp(): Promise<void> {
    const made = await call('POST /api/mobile/v1/tracker');
    // What was heard under the old secret confirms nothing.
    await sync(true);
    setCode(made);
  }
  const footer = has_tracker && (
    <>
      <p role="status" className={is_tracker_heard ? 'note confirmed' : 'note warn'}>
        {translate(is_tracker_heard ? 'device.tracker.heard' : 'device.tracker.waiting')}
      </p>
      {is_tracker_heard && (
        <button type="button" className="primary" onClick={onClose}>
          {translate('device.done')}
        </button>
      )}
    </>
  );
  return (
    <Sheet title={translate('driver.tracker.title')} onClose={onClose} footer={footer}>
      <ol className="card steps">
        <li>
          <div className="stack">
            {translate('device.tracker.install')}
            <a className="button" href={isApple() ? APP_STORE : PLAY_STORE} target="_blank" rel="noreferrer">
              {isApple() ? 'App Store' : 'Google Play'}
            </a>
          </div>
        </li>
        <li>
          <div className="stack">
            {translate(has_tracker && !code ? 'device.tracker.has_settings' : 'device.tracker.give_settings')}
            {code ? (
              <Settings code={code} />
            ) : (
              <Action look={has_tracker ? undefined : 'primary'} onPress={setUp}>
                {translate(has_tracker ? 'device.tracker.again' : 'device.tracker.get_settings')}
              </Action>
            )}
          </div>
        </li>
        <li>{translate('device.tracker.start')}</li>
      </ol>
      <p className="muted">{translate('device.tracker.privacy')}</p>
    </Sheet>
  );
}
