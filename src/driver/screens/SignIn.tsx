import { lazy, type ReactElement, Suspense, type SyntheticEvent, useState } from 'react';
import { tokenInLink } from '../../../domain/access/shortCode.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { Icon } from '../parts/Icon.tsx';
import { LanguagePicker } from '../parts/LanguagePicker.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { type Credentials, signIn } from '../state/api.ts';
import { isOwnDeed } from '../state/outbox.ts';
import { usePhone } from '../state/phone.ts';
import { sync } from '../state/sync.ts';

const Camera = lazy(() => import('../device/Camera.tsx'));

const enter = (credentials: Credentials): Promise<void> => signIn(credentials).then(() => sync(true));

function fieldsOf(event: SyntheticEvent<HTMLFormElement>): (name: string) => string {
  event.preventDefault();
  const form = new FormData(event.currentTarget);
  return (name) => String(form.get(name));
}

function Scanner({
  onToken,
  onClose,
}: {
  onToken: (token: string) => void;
  onClose: () => void;
}): ReactElement {
  const { translate } = useUi();
  const [isOther, setOther] = useState(false);
  function read(text: string): void {
    const token = tokenInLink(text);
    if (token) onToken(token);
    else setOther(true);
  }
  return (
    <Sheet title={translate('device.sign_in.scan')} onClose={onClose}>
      <div className="square">
        <Suspense>
          <Camera onCode={read} />
        </Suspense>
      </div>
      <p>{translate('device.sign_in.where')}</p>
      {isOther && (
        <p className="note alarm" role="alert">
          {translate('device.sign_in.other_code')}
        </p>
      )}
    </Sheet>
  );
}

/** An iPhone's own camera would open the code in Safari, so the app has a scanner and a field for it. */
function ByCode(): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure } = useTask();
  const [isScanning, setScanning] = useState(false);
  function send(code: string): void {
    setScanning(false);
    run(() => enter({ code }));
  }
  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    const typed = fieldsOf(event)('code');
    send(tokenInLink(typed) ?? typed.trim());
  }
  return (
    <form className="stack" onSubmit={submit}>
      <button type="button" className="primary" disabled={isBusy} onClick={() => setScanning(true)}>
        <Icon name="scan" />
        {translate('device.sign_in.scan')}
      </button>
      <div className="row typed-code">
        <label className="wide">
          {translate('device.sign_in.code')}
          <input
            name="code"
            placeholder="XXXXX-XXXXX"
            autoCapitalize="characters"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="go"
            required
          />
        </label>
        <button type="submit" disabled={isBusy} aria-busy={isBusy}>
          {translate('device.sign_in.use')}
        </button>
      </div>
      {failure}
      {isScanning && <Scanner onToken={send} onClose={() => setScanning(false)} />}
    </form>
  );
}

function ByPassword(): ReactElement {
  const { translate } = useUi();
  const { email } = usePhone();
  const { run, isBusy, failure } = useTask();
  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    const field = fieldsOf(event);
    run(() => enter({ session: { email: field('email'), password: field('password') } }));
  }
  return (
    <form className="stack" onSubmit={submit}>
      <label>
        {translate('driver.email')}
        <input name="email" type="email" autoComplete="username" defaultValue={email} required />
      </label>
      <label>
        {translate('driver.password')}
        <input name="password" type="password" autoComplete="current-password" required />
      </label>
      {failure}
      <button type="submit" className="primary" disabled={isBusy} aria-busy={isBusy}>
        {translate('driver.sign_in')}
      </button>
    </form>
  );
}

export function SignIn(): ReactElement {
  const { translate } = useUi();
  const { notice, outbox } = usePhone();
  return (
    <main className="centred stack sign-in">
      <header className="row">
        <img src="/driver-192.png" alt="" className="logo" />
        <h1>{translate('driver.sign_in')}</h1>
      </header>
      {!isSecureContext && <p className="note warn">{translate('device.sign_in.no_https')}</p>}
      {notice && <p className="note warn">{notice}</p>}
      {outbox.some(isOwnDeed) && <p className="note warn">{translate('driver.sign_in_to_send')}</p>}
      <ByCode />
      <p className="muted divider">{translate('device.sign_in.or')}</p>
      <ByPassword />
      <LanguagePicker />
    </main>
  );
}
