import { createRoot } from 'react-dom/client';
import { awaitConfig } from '../ui/awaitConfig.ts';
import { followPhoneTheme } from '../ui/followPhoneTheme.ts';
import '../ui/base.css';
import './track.css';
import { App } from './App.tsx';
import { loadTexts, preferredLanguage } from './texts.ts';

followPhoneTheme();

const root = document.getElementById('root') as HTMLElement;
const config = await awaitConfig(root, async () =>
  (await loadTexts(preferredLanguage('en'))).translate('track.line.lost'),
);
const texts = await loadTexts(preferredLanguage(config.language));

createRoot(root).render(<App config={config} firstTexts={texts} />);
