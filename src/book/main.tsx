import { createRoot } from 'react-dom/client';
import { readableOn } from '../../domain/text/contrast.ts';
import { chooseLanguage, type Language } from '../../domain/text/languages.ts';
import { awaitConfig } from '../ui/awaitConfig.ts';
import { followPhoneTheme } from '../ui/followPhoneTheme.ts';
import { loadTextFiles, type TextFiles, type Texts } from '../ui/texts.ts';
import { UiContext } from '../ui/UiContext.ts';
import '../ui/base.css';
import './book.css';
import { App } from './App.tsx';

const TOPICS: TextFiles = import.meta.glob<Record<string, string>>('../../i18n/*/book.json', {
  import: 'default',
});

const loadTexts = (firms: Language): Promise<Texts> =>
  loadTextFiles(TOPICS, chooseLanguage([...navigator.languages, firms]));

followPhoneTheme();

const root = document.getElementById('root') as HTMLElement;
const config = await awaitConfig(root, async () => (await loadTexts('en')).translate('book.offline'));
const texts = await loadTexts(config.language);

const { brand } = config;
document.title = `${texts.translate('book.title')} · ${brand.name}`;
root.style.setProperty('--on-light', readableOn('#ffffff', brand.colour));
root.style.setProperty('--on-dark', readableOn('#1a1f27', brand.colour));

createRoot(root).render(
  <UiContext value={{ config, ...texts }}>
    <header>
      {brand.logo_url && <img src={brand.logo_url} alt="" />}
      <strong>{brand.name}</strong>
    </header>
    <App />
  </UiContext>,
);
