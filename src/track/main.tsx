import { createRoot } from 'react-dom/client';
import { fetchConfig } from '../ui/UiContext.ts';
import '../ui/base.css';
import './track.css';
import { App } from './App.tsx';
import { loadTexts, preferredLanguage } from './texts.ts';

if (matchMedia('(prefers-color-scheme: dark)').matches) document.documentElement.dataset.theme = 'dark';

const config = await fetchConfig();
const texts = await loadTexts(preferredLanguage(config.language));

createRoot(document.getElementById('root') as HTMLElement).render(<App config={config} firstTexts={texts} />);
