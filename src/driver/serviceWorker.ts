// Lets the app open with no signal, and shows pushes while it is closed. It imports nothing, so it builds to one plain script.

interface LastingEvent {
  waitUntil: (work: Promise<unknown>) => void;
}

/** The worker's own types cannot be loaded beside the page's, so these are the few that it uses. */
interface Events {
  install: LastingEvent;
  activate: LastingEvent;
  fetch: { request: Request; respondWith: (response: Promise<Response>) => void };
  push: LastingEvent & { data: { json: () => { title: string; body: string; topic?: string } } };
  notificationclick: LastingEvent & { notification: Notification };
}

const worker = self as unknown as {
  /** Put there by the build. */
  APP_FILES: string[];
  registration: ServiceWorkerRegistration;
  skipWaiting: () => Promise<void>;
  clients: {
    claim: () => Promise<void>;
    matchAll: () => Promise<{ focus: () => Promise<unknown>; postMessage: (message: string) => void }[]>;
    openWindow: (url: string) => Promise<unknown>;
  };
  addEventListener: <Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void) => void;
};

const PAGE = '/driver';
/** The entry's name holds a hash of all that it loads, so each release has a cache of its own. */
const CACHE = `driver ${worker.APP_FILES[0]}`;

worker.addEventListener('install', (event) =>
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll([PAGE, ...worker.APP_FILES]))
      .then(() => worker.skipWaiting()),
  ),
);

/** The release before stays too, as a page that is open may still load its parts. */
async function dropOldReleases(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name !== CACHE).slice(0, -1);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener('activate', (event) => event.waitUntil(dropOldReleases()));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const isPage = request.mode === 'navigate';
  if (!isPage && !request.url.startsWith(`${location.origin}/assets/`)) return;
  const kept = isPage
    ? caches.match(PAGE, { cacheName: CACHE })
    : caches.match(request, { ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});

worker.addEventListener('push', (event) => {
  const { title, body, topic } = event.data.json();
  // One of a topic takes the place of the last, and still makes its sound.
  const replacing = topic && { tag: topic, renotify: true };
  event.waitUntil(
    worker.registration.showNotification(title, { body, icon: '/driver-192.png', ...replacing }),
  );
});

async function openApp(place: string): Promise<unknown> {
  const [open] = await worker.clients.matchAll();
  if (!open) return worker.clients.openWindow(PAGE + place);
  if (place) open.postMessage(place);
  return open.focus();
}

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openApp(event.notification.tag === 'messages' ? '#messages' : ''));
});
