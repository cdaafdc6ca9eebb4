import { createRoot } from 'react-dom/client';
import { mayI } from '../../dataProviders/authProvider.ts';
import { prefetchBoard } from '../../dataProviders/prefetchBoard.ts';
import { chooseLanguage } from '../../domain/text/languages.ts';
import { awaitConfig } from '../ui/awaitConfig.ts';
import '../ui/base.css';
import './phone/phone.css';
import { App } from './App.tsx';
import { createI18nProvider } from './i18nProvider.ts';
import { preloadPage } from './pages.ts';

const root = document.getElementById('root') as HTMLElement;
const configuring = awaitConfig(root, async () =>
  (await createI18nProvider(chooseLanguage(navigator.languages))).translate('common.no_start'),
);
if (['/admin/dispatch', '/admin/map'].includes(location.pathname) && mayI('board', 'read')) prefetchBoard();
const preloading = preloadPage(location.pathname);
const config = await configuring;
// A firm that is only now being set up has no language yet.
const isNewFirm = location.pathname === '/auth/setup';
const i18nProvider = await createI18nProvider(
  isNewFirm ? chooseLanguage(navigator.languages) : config.language,
);
await preloading;

/** An error that a boundary catches reaches no global handler, so error reporting hears of it this way. */
function onCaughtError(error: unknown): void {
  console.error(error);
  dispatchEvent(new CustomEvent('render-error', { detail: error }));
}

// By a double click's second half, the button may have done its work, or another may have taken its place.
addEventListener(
  'click',
  (event) => {
    if (event.detail < 2 || !(event.target as Element).closest('.MuiButton-root')) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

createRoot(root, { onCaughtError }).render(<App config={config} i18nProvider={i18nProvider} />);
