import { createRoot } from 'react-dom/client';
import { fetchConfig } from '../ui/UiContext.ts';
import '../ui/base.css';
import { App } from './App.tsx';
import { createI18nProvider } from './i18nProvider.ts';

const config = await fetchConfig();
const i18nProvider = await createI18nProvider(config.language);

createRoot(document.getElementById('root') as HTMLElement).render(
  <App config={config} i18nProvider={i18nProvider} />,
);
