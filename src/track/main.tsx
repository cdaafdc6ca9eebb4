import { createRoot } from 'react-dom/client';
import { followPhoneTheme } from '../ui/followPhoneTheme.ts';
import { fetchConfig } from '../ui/UiContext.ts';
import '../ui/base.css';
import './track.css';
import { App } from './App.tsx';
import { loadTexts, preferredLanguage } from './texts.ts';

followPhoneTheme();

const config = await fetchConfig();
const texts = await loadTexts(preferredLanguage(config.language));

createRoot(document.getElementById('root') as HTMLElement).render(<App config={config} firstTexts={texts} />);
