import { createRoot } from 'react-dom/client';
import { followPhoneTheme } from '../ui/followPhoneTheme.ts';
import { ignoreDoubleTaps } from './device/ignoreDoubleTaps.ts';
import '../ui/base.css';
import './driver.css';
import './round.css';
import './device.css';
import { App } from './App.tsx';
import { guardStore } from './device/guardStore.ts';
import { holdInstallOffer } from './device/homeScreen.ts';
import { openPhone } from './state/phone.ts';
import { keepInSync } from './state/sync.ts';
import { firstLanguage, loadTexts } from './texts.ts';

followPhoneTheme();
holdInstallOffer();
guardStore();
ignoreDoubleTaps();

// Browsers allow one only on HTTPS. Without it the app works, and needs a signal to open.
if (import.meta.env.PROD) navigator.serviceWorker?.register('/driver-worker.js', { scope: '/driver' });

const hasStoreOpened = await openPhone().then(
  () => true,
  () => false,
);
const texts = await loadTexts(firstLanguage());
keepInSync();

createRoot(document.getElementById('root') as HTMLElement).render(
  <App firstTexts={texts} hasStoreOpened={hasStoreOpened} />,
);
