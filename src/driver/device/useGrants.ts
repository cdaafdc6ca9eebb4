import { useCallback, useEffect, useState } from 'react';
import { canAddToHomeScreen, hasHomeScreenIcon } from './homeScreen.ts';
import { pushPermission } from './push.ts';
import { locationAnswer } from './useLocation.ts';

/** What the browser has allowed the app. */
export interface Grants {
  homeScreen: 'added' | 'offered' | 'by_hand';
  location: PermissionState;
  push?: NotificationPermission;
  isStorageLasting: boolean;
}

/** Without it, a browser that is short of room may clear the outbox. Chrome and Safari decide by themselves, and ask nobody. */
export const askForLastingStorage = async (): Promise<boolean> =>
  (await navigator.storage?.persist?.()) ?? false;

async function readGrants(): Promise<Grants> {
  const said = (await navigator.permissions?.query({ name: 'geolocation' }))?.state ?? 'prompt';
  const offer = canAddToHomeScreen() ? 'offered' : 'by_hand';
  return {
    homeScreen: hasHomeScreenIcon() ? 'added' : offer,
    location: said === 'prompt' ? (locationAnswer() ?? said) : said,
    push: pushPermission(),
    isStorageLasting: (await navigator.storage?.persisted?.()) ?? false,
  };
}

const LOOK_MILLISECONDS = 2000;

/** They change in the phone's settings and the browser's own prompts, with no event that every browser sends. */
export function useGrants(): [Grants | undefined, () => Promise<void>] {
  const [grants, setGrants] = useState<Grants>();
  const look = useCallback(() => readGrants().then(setGrants), []);
  useEffect(() => {
    look();
    const timer = setInterval(look, LOOK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [look]);
  return [grants, look];
}
