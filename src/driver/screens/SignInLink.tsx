import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { shortCodeOf } from '../../../domain/access/shortCode.ts';
import { useUi } from '../../ui/UiContext.ts';
import { isApple, isOnHomeScreen } from '../device/homeScreen.ts';
import { useTask } from '../parts/Action.tsx';
import { signIn } from '../state/api.ts';
import { isOwnDeed } from '../state/outbox.ts';
import { phone, usePhone } from '../state/phone.ts';
import { release } from '../state/record.ts';
import { sync } from '../state/sync.ts';

interface Props {
  token: string;
  onDone: () => void;
}

/** The Home Screen app shares nothing with Safari, so the code is left unspent for it. */
function HomeScreenGuide({ token, onStay }: { token: string; onStay: () => void }): ReactElement {
  const { translate } = useUi();
  const [isCopied, setCopied] = useState(false);
  const { run, failure } = useTask();
  const code = shortCodeOf(token);
  const copy = (): Promise<void> =>
    run(() => navigator.clipboard.writeText(code).then(() => setCopied(true)));
  return (
    <main className="screen">
      <div className="body">
        <h1>{translate('device.guide.title')}</h1>
        <p className="muted">{translate('device.guide.why')}</p>
        <ol className="card steps">
          <li>{translate('device.home.apple')}</li>
          <li>{translate('device.guide.open')}</li>
          <li>
            <div className="stack">
              {translate('device.guide.type')}
              <code className="short-code">{code}</code>
              {failure}
              {navigator.clipboard && (
                <button type="button" onClick={copy}>
                  {translate(isCopied ? 'device.guide.copied' : 'device.guide.copy')}
                </button>
              )}
            </div>
          </li>
        </ol>
      </div>
      <footer className="stack">
        <button type="button" className="quiet" onClick={onStay}>
          {translate('device.guide.stay')}
        </button>
      </footer>
    </main>
  );
}

/** Spends the code at once, unless that would sign someone out. */
function Enter({ token, onDone }: Props): ReactElement {
  const { translate } = useUi();
  const { outbox } = usePhone();
  const [present] = useState(phone().session);
  const { run, isBusy, failure } = useTask();
  const enter = (): Promise<void> =>
    run(async () => {
      release();
      await sync();
      await signIn({ code: token });
      onDone();
      sync(true);
    });
  const enterUnasked = useEffectEvent(() => present || enter());
  useEffect(() => void enterUnasked(), []);

  if (!present && !failure) return <main className="centred">{translate('driver.loading')}</main>;
  const name = `${present?.first_name} ${present?.last_name}`;
  const count = outbox.filter((report) => report.driver_id === present?.id && isOwnDeed(report)).length;
  return (
    <main className="screen">
      <div className="body">
        <h1>{translate(present ? 'device.link.title' : 'driver.sign_in', { name })}</h1>
        {present && <p>{translate('device.link.ask', { name })}</p>}
        {count > 0 && <p className="note warn">{translate('device.link.unsent', { name, count })}</p>}
        {failure}
      </div>
      <footer className="stack">
        <button type="button" className="big" disabled={isBusy} aria-busy={isBusy} onClick={enter}>
          {translate(present ? 'device.link.switch' : 'device.link.again')}
        </button>
        <button type="button" disabled={isBusy} onClick={onDone}>
          {translate(present ? 'device.link.stay' : 'device.link.other_way')}
        </button>
      </footer>
    </main>
  );
}

/** What a sign-in link opens. */
export function SignInLink({ token, onDone }: Props): ReactElement {
  const [isGuiding, setGuiding] = useState(() => isApple() && !isOnHomeScreen());
  if (isGuiding) return <HomeScreenGuide token={token} onStay={() => setGuiding(false)} />;
  return <Enter token={token} onDone={onDone} />;
}
