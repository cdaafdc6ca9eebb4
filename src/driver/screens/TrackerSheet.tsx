import { type ReactElement, useState } from 'react';
import type { LinkCode } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { call } from '../state/api.ts';

function SetUp({ code: { url, svg } }: { code: LinkCode }): ReactElement {
  const { translate } = useUi();
  const { origin, pathname, searchParams } = new URL(url);
  const inApp = `org.traccar.client://setup?${searchParams}&${new URLSearchParams({ url: origin + pathname })}`;
  return (
    <>
      <a className="button primary" href={inApp}>
        {translate('driver.tracker.open')}
      </a>
      <p className="muted">{translate('driver.tracker.or_scan')}</p>
      <img
        className="qr"
        alt={translate('driver.tracker.title')}
        src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
      />
      <code>{origin + pathname}</code>
      <code>{searchParams.get('id')}</code>
    </>
  );
}

export function TrackerSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { translate } = useUi();
  const [code, setCode] = useState<LinkCode>();
  const footer = !code && (
    <>
      <Action look="big" onPress={async () => setCode(await call('POST /api/mobile/v1/tracker'))}>
        {translate('driver.tracker.set_up')}
      </Action>
      <button type="button" onClick={onClose}>
        {translate('driver.tracker.later')}
      </button>
    </>
  );
  return (
    <Sheet title={translate('driver.tracker.title')} onClose={onClose} footer={footer}>
      <p>{translate('driver.tracker.why')}</p>
      <p>{translate('driver.tracker.how')}</p>
      {code && <SetUp code={code} />}
    </Sheet>
  );
}
