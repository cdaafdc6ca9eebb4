import Tracker, { Analytics, type App, Messages } from '@openreplay/tracker';
import { call } from '../../../dataProviders/http.ts';
import { storedSession } from '../../../dataProviders/session.ts';
import type { Telemetry } from '../../../domain/platform/integrations.ts';
import { pageName } from '../../../domain/platform/pageName.ts';

type Project = NonNullable<Telemetry['openreplay']>;

const userId = (): string => `${storedSession()?.id}`;

/** A token lasts a day, and the tracker stops for good when one is refused as too old. */
const TOKEN_MILLISECONDS = 12 * 3_600_000;
const RETRY_MILLISECONDS = 60_000;

/** Gives the token, and none while it fetches another. The tracker then keeps its events for its next try. */
function renewedToken(signal: AbortSignal): () => string {
  let kept = { token: '', until: 0 };
  async function renew(): Promise<void> {
    kept = { token: '', until: Date.now() + RETRY_MILLISECONDS };
    const { token } = await call('POST /telemetry/analytics_token');
    if (token) kept = { token, until: Date.now() + TOKEN_MILLISECONDS };
  }
  renew().catch(console.warn);
  return () => {
    if (Date.now() >= kept.until && !signal.aborted) renew().catch(console.warn);
    return kept.token;
  };
}

/** Gives a function that counts a page's view. */
export function startAnalytics({ url, project_key }: Project, signal: AbortSignal): (page: string) => void {
  const analytics = new Analytics({
    ingestPoint: url,
    projectKey: project_key,
    notStandalone: true,
    getToken: renewedToken(signal),
  });
  // The page before may have been a tracking page or a password link.
  analytics.constantProperties.initialReferrer = '';
  analytics.identify(userId());
  signal.addEventListener('abort', () => analytics.onStop());
  return (page) => {
    if (!signal.aborted) analytics.track('page_view', { page, role: storedSession()?.user_type });
  };
}

/** The tracker can be made only once in a page. */
let tracker: Tracker | undefined;

const newTracker = ({ url, project_key }: Project): Tracker =>
  new Tracker({
    projectKey: project_key,
    ingestPoint: url,
    // Masking inputs alone would leave the names and addresses in tables.
    privateMode: true,
    defaultInputMode: 2,
    obscureTextEmails: true,
    obscureTextNumbers: true,
    consoleMethods: [],
    captureExceptions: false,
    captureIFrames: false,
    captureResourceTimings: false,
    respectDoNotTrack: true,
    mouse: { disableClickmaps: true },
    resourceBaseHref: `${location.origin}/`,
    canvas: { disableCanvas: true },
    network: {
      disabled: true,
      capturePayload: false,
      failuresOnly: false,
      sessionTokenHeader: false,
      ignoreHeaders: true,
      captureInIframes: false,
    },
    urls: { urlSanitizer: (address) => pageName(new URL(address, location.href).pathname) },
    // The tracker asks for HTTPS. Browsers trust the local machine as well.
    __DISABLE_SECURE_MODE: isSecureContext,
  });

const FOR_LAYOUT =
  /^(class|id|role|type|rel|hidden|disabled|colspan|rowspan|width|height|viewBox|d|points|fill.*|stroke.*|c?[xy]|r|transform|data-theme)$/;
const [SELECTION] = Messages.SelectionChange(0, 0, '');
const [LINKED_FILE] = Messages.SetNodeAttributeURLBased(0, '', '', '');

/** Private mode still sends tooltips and labels, selected text, and pictures such as proofs and the map's tiles. */
function maskTheRest(app: App | null): void {
  if (!app) return;
  const { attributeSender } = app;
  const [sendAttribute, send] = [attributeSender.sendSetAttribute, app.send.bind(app)];
  attributeSender.sendSetAttribute = (id, name, value) =>
    sendAttribute(id, name, FOR_LAYOUT.test(name) ? value : '');
  app.send = (message, isUrgent) => {
    const isPicture = message[0] === LINKED_FILE && message[2] === 'src';
    if (message[0] !== SELECTION && !isPicture) send(message, isUrgent);
  };
}

/** A recording's first batch is headed with the page's whole address, which passes no sanitizer and may hold a search. */
function maskFirstAddress(app: App | null): void {
  const worker: Worker | undefined = app && Reflect.get(app, 'worker');
  if (!worker) return;
  const post = worker.postMessage.bind(worker);
  worker.postMessage = (message) =>
    post(message?.type === 'start' ? { ...message, url: pageName(location.pathname) } : message);
}

export async function startRecording(project: Project, signal: AbortSignal): Promise<void> {
  // The tracker would refuse to start, which is no failure of OpenReplay's.
  if (signal.aborted || navigator.doNotTrack === '1') return;
  if (!tracker) {
    tracker = newTracker(project);
    tracker.use(maskTheRest);
    tracker.use(maskFirstAddress);
  }
  signal.addEventListener('abort', () => tracker?.stop());
  const started = await tracker
    .start({ userID: userId() })
    .catch((error: unknown) => ({ success: false as const, reason: `${error}` }));
  if (signal.aborted) return void tracker.stop();
  await call('POST /telemetry/recording', {
    body: {
      failure: started.success ? null : `${started.reason}`.slice(0, 200),
    },
  });
}
