import { type ReactElement, type SyntheticEvent, useEffect, useEffectEvent } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { LanguagePicker } from '../parts/LanguagePicker.tsx';
import { type Credentials, signIn } from '../state/api.ts';
import { usePhone } from '../state/phone.ts';
import { sync } from '../state/sync.ts';

export function SignIn(): ReactElement {
  const { translate } = useUi();
  const { email, notice, outbox } = usePhone();
  const { run, isBusy, failure } = useTask();
  const enter = (credentials: Credentials): Promise<void> =>
    run(() => signIn(credentials).then(() => sync(true)));

  const enterByCode = useEffectEvent(() => {
    const code = new URLSearchParams(location.hash.slice(1)).get('code');
    if (!code) return;
    history.replaceState(null, '', location.pathname);
    enter({ code });
  });
  useEffect(() => {
    enterByCode();
    addEventListener('hashchange', enterByCode);
    return () => removeEventListener('hashchange', enterByCode);
  }, []);

  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    enter({ session: { email: String(form.get('email')), password: String(form.get('password')) } });
  }
  return (
    <main className="centred">
      <form className="stack" onSubmit={submit}>
        <img src="/driver-192.png" alt="" className="logo" />
        <h1>{translate('driver.sign_in')}</h1>
        {notice && <p className="note warn">{notice}</p>}
        {outbox.some(({ type }) => type !== 'position') && (
          <p className="note warn">{translate('driver.sign_in_to_send')}</p>
        )}
        <label>
          {translate('driver.email')}
          <input name="email" type="email" autoComplete="username" defaultValue={email} required />
        </label>
        <label>
          {translate('driver.password')}
          <input name="password" type="password" autoComplete="current-password" required />
        </label>
        {failure}
        <button type="submit" className="big" disabled={isBusy} aria-busy={isBusy}>
          {translate('driver.sign_in')}
        </button>
        <p className="muted">{translate('driver.or_by_code')}</p>
        <LanguagePicker />
      </form>
    </main>
  );
}
