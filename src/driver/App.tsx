import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { ClientConfig } from '../../domain/platform/clientConfig.ts';
import type { Texts } from '../ui/texts.ts';
import { UiContext } from '../ui/UiContext.ts';
import { SignIn } from './screens/SignIn.tsx';
import { Terms } from './screens/Terms.tsx';
import { Working } from './screens/Working.tsx';
import { usePhone } from './state/phone.ts';
import { useDay } from './state/useDay.ts';
import { firstLanguage, loadTexts } from './texts.ts';

export function App({ firstTexts }: { firstTexts: Texts }): ReactElement {
  const { session, isOnline } = usePhone();
  const day = useDay();
  const [texts, setTexts] = useState(firstTexts);
  const language = firstLanguage();
  useEffect(() => {
    loadTexts(language).then(setTexts);
  }, [language]);
  // The screens before the first day has come show no map and no distance.
  const config = day?.config as ClientConfig;
  const ui = useMemo(() => ({ ...texts, config }), [texts, config]);

  function screen(): ReactElement {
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
