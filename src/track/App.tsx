import { type ReactElement, useMemo, useState } from 'react';
import type { ClientConfig } from '../../domain/platform/clientConfig.ts';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../domain/text/languages.ts';
import type { Texts } from '../ui/texts.ts';
import { UiContext } from '../ui/UiContext.ts';
import { remember } from './address.ts';
import { TrackingPage } from './TrackingPage.tsx';
import { loadTexts } from './texts.ts';

export function App({ config, firstTexts }: { config: ClientConfig; firstTexts: Texts }): ReactElement {
  const [texts, setTexts] = useState(firstTexts);
  const ui = useMemo(() => ({ config, ...texts }), [config, texts]);

  async function speak(language: Language): Promise<void> {
    remember('lang', language);
    setTexts(await loadTexts(language));
  }

  return (
    <UiContext value={ui}>
      <TrackingPage />
      <footer>
        <select
          aria-label={texts.translate('track.language')}
          value={texts.language}
          onChange={({ target }) => speak(target.value as Language)}
        >
          {LANGUAGES.map((language) => (
            <option key={language} value={language} lang={language}>
              {LANGUAGE_NAMES[language]}
            </option>
          ))}
        </select>
      </footer>
    </UiContext>
  );
}
