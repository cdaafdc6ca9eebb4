import { phone, show } from '../state/phone.ts';
import { StoreFailure, watchStore, withStore } from '../state/store.ts';

/**
 * When WebKit's storage process has been ended, a page cannot connect again until it is reloaded. That is best
 * done as the driver comes back to the app, unless it would lose a half-filled sheet or needs a signal.
 */
async function reloadIfLost(): Promise<void> {
  if (document.hidden || phone().storeFault === 'full') return;
  await withStore((store) => store.count('kept')).catch(() => {
    if (navigator.serviceWorker?.controller && !document.querySelector('dialog[open]')) location.reload();
  });
}

/** Shows the driver when nothing can be saved. */
export function guardStore(): void {
  watchStore((storeFault) => show({ storeFault }));
  document.addEventListener('visibilitychange', reloadIfLost);
  // A write that nobody waits for, such as a position's, is told of by the banner.
  addEventListener('unhandledrejection', (event) => {
    if (event.reason instanceof StoreFailure) event.preventDefault();
  });
}
