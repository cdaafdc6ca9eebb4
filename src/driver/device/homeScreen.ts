/** An iPad calls itself a Mac. */
export const isApple = (): boolean =>
  /iPhone|iPad/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

export const isOnHomeScreen = (): boolean =>
  matchMedia('(display-mode: standalone)').matches ||
  ('standalone' in navigator && navigator.standalone === true);

interface InstallOffer extends Event {
  prompt: () => Promise<{ outcome: 'accepted' | 'dismissed' }>;
}

let offer: InstallOffer | undefined;
let isAdded = false;

/** Chrome makes its offer once, soon after the page loads. Safari makes none. */
export function holdInstallOffer(): void {
  addEventListener('beforeinstallprompt', (event) => {
    offer = event as InstallOffer;
  });
}

export const canAddToHomeScreen = (): boolean => offer !== undefined;

export const hasHomeScreenIcon = (): boolean => isAdded || isOnHomeScreen();

export async function addToHomeScreen(): Promise<void> {
  const answer = offer?.prompt();
  offer = undefined;
  isAdded = (await answer)?.outcome === 'accepted';
}
