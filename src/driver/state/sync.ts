import type { InputArguments, Operation } from '../../../domain/api/calls.ts';
import { afterReport } from './afterReport.ts';
import { call, Refusal, TOO_LARGE, upload } from './api.ts';
import type { DriverReport, QueuedReport } from './outbox.ts';
import { enqueue, keep, markStuck, ownReports, phone, show } from './phone.ts';

const PULSE_MILLISECONDS = 3000;
/** ETAs, shifts and terms change without the pulse. */
const REFRESH_MILLISECONDS = 60_000;
/** How long a driver waits at a door for the server's word, before going on without it. */
const WAIT_MILLISECONDS = 4000;
const POSITIONS_AT_ONCE = 500;
/** About half a minute of pulses, which a passing fault does not outlast. */
const MOST_FAILURES = 10;
const TOO_OFTEN = 429;
/** Answers that say nothing against the report itself. */
const TRY_LATER = [401, 408, TOO_OFTEN];

/** The reports of one press of a button, for as long as the driver is waiting to hear. */
interface Press {
  reports: QueuedReport[];
  refusal?: Refusal;
  /** Lets the driver go on without waiting for the day to be fetched too. */
  onSent?: () => void;
}

let waiting: Press | undefined;
let failures = 0;
let refreshedAt = 0;
let turn = Promise.resolve();

const isPin = (report: DriverReport): boolean => report.type === 'proof' && report.proof.kind === 'pin';

/** One step, proof, check or picture, or a run of positions. */
function post(batch: QueuedReport[], offline: boolean): Promise<unknown> {
  const [first] = batch;
  const sent_at = new Date().toISOString();
  if (first?.type === 'proof') {
    const { job_id, client_id, at: occurred_at } = first;
    const { kind, text, amount, barcodes, file } = first.proof;
    return upload(
      'PUT /api/mobile/v1/job_constraints',
      {
        job_id,
        kind,
        text,
        amount: amount?.toString(),
        barcodes: barcodes?.join('\n'),
        client_id,
        occurred_at,
        sent_at,
        offline: `${offline}`,
      },
      file,
    );
  }
  if (first?.type === 'step') {
    const { order_id: id, event, client_id, at: occurred_at } = first;
    return call('POST /api/mobile/v1/orders/{id}/events', {
      params: { id },
      body: { event: { ...event, origin: 'mobile', client_id, occurred_at, sent_at, offline } },
    });
  }
  if (first?.type === 'check')
    return call('POST /api/mobile/v1/vehicle_checks', {
      body: { check: { ...first.check, occurred_at: first.at, sent_at } },
    });
  if (first?.type === 'check_picture') {
    const { check_client_id: client_id, place: position, file } = first;
    return upload('PUT /api/mobile/v1/vehicle_checks/pictures', { client_id, position }, file);
  }
  const positions = batch.flatMap((report) => (report.type === 'position' ? [report.position] : []));
  return call('POST /api/mobile/v1/positions', { body: { positions, sent_at } });
}

function nextBatch(): QueuedReport[] {
  const reports = ownReports(phone());
  const firstOther = reports.findIndex(({ type }) => type !== 'position');
  return reports.slice(0, Math.min(firstOther < 0 ? reports.length : firstOther || 1, POSITIONS_AT_ONCE));
}

/** Positions are soon out of date, so they are not kept. A check's pictures wait with it. */
async function setAside(batch: QueuedReport[]): Promise<void> {
  failures = 0;
  const [first] = batch;
  const pictures = ownReports(phone()).filter(
    (each) =>
      each.type === 'check_picture' &&
      first?.type === 'check' &&
      each.check_client_id === first.check.client_id,
  );
  await (first?.type === 'position' ? keep({}, batch) : markStuck([...batch, ...pictures], true));
}

/** A failure counts against the report only if the server answers another call. Otherwise there is no signal. */
async function countFailure(batch: QueuedReport[], error: unknown): Promise<void> {
  await call('GET /api/mobile/v1/pulse');
  if (++failures < MOST_FAILURES) throw error;
  await setAside(batch);
}

/** A refusal that the driver is there to hear undoes the rest of their press. A step that they have left behind is sent again, to be kept. */
async function deliver(batch: QueuedReport[]): Promise<void> {
  const isAwaited = (): boolean => batch.some((report) => waiting?.reports.includes(report));
  const wasAwaited = isAwaited();
  try {
    await post(batch, !wasAwaited);
    failures = 0;
    const { day } = phone();
    await keep({ day: day && batch.reduce(afterReport, day) }, batch);
  } catch (error) {
    if (!(error instanceof Refusal)) return countFailure(batch, error);
    // Too many wrong PINs is an answer. Trying later would show the order as delivered, and hold up all else.
    const isLockedOut = error.status === TOO_OFTEN && batch.some(isPin);
    if (TRY_LATER.includes(error.status) && !isLockedOut) throw error;
    failures = 0;
    if (error.status === TOO_LARGE) {
      await setAside(batch);
    } else if (waiting && isAwaited()) {
      waiting.refusal = error;
      await keep({}, waiting.reports);
    } else if (!wasAwaited) {
      show({ notice: error.message });
      await keep({}, batch);
    }
  }
}

async function refreshDay(isForced: boolean): Promise<void> {
  const isFresh = !isForced && Date.now() - refreshedAt < REFRESH_MILLISECONDS;
  if (isFresh && (await call('GET /api/mobile/v1/pulse')).pulse === phone().day?.pulse) return;
  const day = await call('GET /api/mobile/v1/day');
  refreshedAt = Date.now();
  await keep({ day, skewMilliseconds: Date.parse(day.now) - Date.now() });
}

async function syncOnce(isForced: boolean): Promise<void> {
  if (!phone().session) return;
  try {
    for (let batch = nextBatch(); batch.length > 0; batch = nextBatch()) await deliver(batch);
    waiting?.onSent?.();
    await refreshDay(isForced);
    show({ isOnline: true });
  } catch (error) {
    show({ isOnline: error instanceof Refusal });
  }
}

/** Sends the outbox in order, then fetches the day. Turns never overlap, so a stale day cannot undo a step. */
export function sync(isForced = false): Promise<void> {
  turn = turn.then(() => syncOnce(isForced));
  return turn;
}

/** Records what the driver did. With a signal it waits a moment, and throws if the server refuses. */
export async function record(reports: readonly DriverReport[]): Promise<void> {
  const { isOnline } = phone();
  const press: Press = { reports: await enqueue(reports, isOnline) };
  if (!isOnline) return;
  waiting = press;
  // Only the server can tell whether a PIN is right, so for one the driver waits as long as there is a signal.
  const hasPin = reports.some(isPin);
  await new Promise<void>((resume) => {
    press.onSent = resume;
    sync().then(resume);
    if (!hasPin) setTimeout(resume, WAIT_MILLISECONDS);
  });
  if (waiting === press) {
    waiting = undefined;
    show({ awaited: undefined });
  }
  if (press.refusal) throw press.refusal;
}

/** For what needs the server's answer, such as accepting an offer. */
export async function command<O extends Operation>(operation: O, ...input: InputArguments<O>): Promise<void> {
  await sync();
  await call(operation, ...input).finally(() => sync(true));
}

export function keepInSync(): void {
  const again = async (): Promise<void> => {
    await sync();
    setTimeout(again, PULSE_MILLISECONDS);
  };
  again();
  addEventListener('online', () => sync());
  addEventListener('offline', () => show({ isOnline: false }));
}
