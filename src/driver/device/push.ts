import { call, MOBILE } from '../state/api.ts';

/** An iPhone has push only once the app is on its Home Screen. */
export const canPush = (): boolean => 'PushManager' in window && 'serviceWorker' in navigator;

export const isPushAllowed = (): boolean => canPush() && Notification.permission === 'granted';

/** Asks for permission if it must, so the first call has to follow a tap. */
export async function subscribeToPush(): Promise<void> {
  if ((await Notification.requestPermission()) !== 'granted') return;
  const { key } = await call<{ key: string }>('GET', `${MOBILE}/push_key`);
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await call('PUT', `${MOBILE}/push_subscription`, subscription.toJSON());
}
