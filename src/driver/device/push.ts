import { useEffect, useState } from 'react';
import { call } from '../state/api.ts';
import { keep, usePhone } from '../state/phone.ts';

/** An iPhone has push only once the app is on its Home Screen. */
const canPush = (): boolean => 'PushManager' in window && 'serviceWorker' in navigator;

export const pushPermission = (): NotificationPermission | undefined =>
  canPush() ? Notification.permission : undefined;

async function subscribe(pushManager: PushManager, key: string): Promise<void> {
  const ask = (): Promise<PushSubscription> =>
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await ask().catch(async (error: Error) => {
    // The driver said no.
    if (error.name === 'NotAllowedError') return undefined;
    // The browser's word for a subscription under another key, which a server that lost its secrets leaves.
    if (error.name !== 'InvalidStateError') throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return ask();
  });
  if (!subscription) return;
  const { p256dh = '', auth = '' } = subscription.toJSON().keys ?? {};
  await call('PUT /api/mobile/v1/push_subscription', {
    body: { endpoint: subscription.endpoint, keys: { p256dh, auth } },
  });
  await keep({ hasPush: true });
}

type Subscriber = () => Promise<void>;

async function prepare(): Promise<Subscriber> {
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await call('GET /api/mobile/v1/push_key');
  return () => subscribe(pushManager, key);
}

/** Subscribing asks for permission, which Safari allows only within a tap. So all that it needs is fetched beforehand. */
export function useSubscriber(isWanted: boolean): Subscriber | undefined {
  const { isOnline } = usePhone();
  const [subscriber, setSubscriber] = useState<Subscriber>();
  useEffect(() => {
    if (isWanted && isOnline)
      prepare().then(
        (ready) => setSubscriber(() => ready),
        () => undefined,
      );
  }, [isWanted, isOnline]);
  return subscriber;
}

/** A browser may replace a subscription at any time. With permission given, renewing it needs no tap. */
export function useRenewedPush(): void {
  const [isRenewed, setRenewed] = useState(false);
  const subscriber = useSubscriber(!isRenewed && pushPermission() === 'granted');
  useEffect(() => {
    // The checklist's button shows a failure.
    subscriber?.().then(
      () => setRenewed(true),
      () => undefined,
    );
  }, [subscriber]);
}
