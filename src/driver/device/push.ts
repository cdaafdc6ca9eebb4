import { call } from '../state/api.ts';

/** An iPhone has push only once the app is on its Home Screen. */
export const canPush = (): boolean => 'PushManager' in window && 'serviceWorker' in navigator;

export const isPushAllowed = (): boolean => canPush() && Notification.permission === 'granted';

/** Asks for permission if it must, so the first call has to follow a tap. */
export async function subscribeToPush(): Promise<void> {
  if ((await Notification.requestPermission()) !== 'granted') return;
  const { key } = await call('GET /api/mobile/v1/push_key');
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscribe = (): Promise<PushSubscription> =>
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await subscribe().catch(async (error: Error) => {
    // The browser's word for a subscription under another key, which a server that lost its secrets leaves.
    if (error.name !== 'InvalidStateError') throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return subscribe();
  });
  const { p256dh = '', auth = '' } = subscription.toJSON().keys ?? {};
  await call('PUT /api/mobile/v1/push_subscription', {
    body: { endpoint: subscription.endpoint, keys: { p256dh, auth } },
  });
}
