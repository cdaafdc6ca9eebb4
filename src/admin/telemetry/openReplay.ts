import Tracker, { Analytics, type App, Messages } from '@openreplay/tracker';
import { call } from '../../../dataProviders/http.ts';
import { storedSession } from '../../../dataProviders/session.ts';
import type { Telemetry } from '../../../domain/platform/integrations.ts';
import { pageName } from '../../../domain/platform/pageName.ts';

type Project = NonNullable<Telemetry['openreplay']>;

const userId = (): string => `${storedSession()?.id}`;

/** Gives a function that counts a page's view. */
export async function startAnalytics(
  { url, project_key }: Project,
  signal: AbortSignal,
): Promise<((page: string) => void) | undefined> {
  const { token } = await call('POST /telemetry/analytics_token');
  if (!token || signal.aborted) return undefined;
  const analytics = new Analytics({
    ingestPoint: url,
    projectKey: project_key,
    notStandalone: true,
    getToken: () => token,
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

export async function startRecording(project: Project, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  if (!tracker) {
    tracker = newTracker(project);
    tracker.use(maskTheRest);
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
