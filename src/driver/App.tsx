import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { ClientConfig } from '../../domain/platform/clientConfig.ts';
import type { Texts } from '../ui/texts.ts';
import { UiContext } from '../ui/UiContext.ts';
import { useSignInLink } from './device/useSignInLink.ts';
import { StoreTrouble } from './parts/StoreTrouble.tsx';
import { SignIn } from './screens/SignIn.tsx';
import { SignInLink } from './screens/SignInLink.tsx';
import { Terms } from './screens/Terms.tsx';
import { Working } from './screens/Working.tsx';
import { usePhone } from './state/phone.ts';
import { useDay } from './state/useDay.ts';
import { firstLanguage, loadTexts } from './texts.ts';

interface Props {
  firstTexts: Texts;
  /** If not, the phone may hold a session and unsent work, so it must not look signed out. */
  hasStoreOpened: boolean;
}

export function App({ firstTexts, hasStoreOpened }: Props): ReactElement {
  const { session, isOnline } = usePhone();
  const day = useDay();
  const [token, forgetLink] = useSignInLink();
  const [texts, setTexts] = useState(firstTexts);
  const language = firstLanguage();
  useEffect(() => {
    loadTexts(language).then(setTexts);
  }, [language]);
  // The screens before the first day has come show no map and no distance.
  const config = day?.config as ClientConfig;
  const ui = useMemo(() => ({ ...texts, config }), [texts, config]);

  function screen(): ReactElement {
    if (!hasStoreOpened)
      return (
        <main className="centred">
          <StoreTrouble fault="lost" />
        </main>
      );
    if (token) return <SignInLink key={token} token={token} onDone={forgetLink} />;
    if (!session) return <SignIn />;
    if (!day)
      return (
        <main className="centred">
          {texts.translate(isOnline ? 'driver.loading' : 'driver.needs_signal')}
        </main>
      );
    return day.terms_to_accept ? <Terms text={day.terms_to_accept} /> : <Working day={day} />;
  }
  return <UiContext value={ui}>{screen()}</UiContext>;
}
