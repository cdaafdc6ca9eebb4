import { MOST_REPORTS_AT_ONCE } from '../../../domain/field/problems.ts';
import { afterReport } from './afterReport.ts';
import { call, Refusal, TOO_LARGE, TOO_OFTEN } from './api.ts';
import type { QueuedReport, UnsentReport } from './outbox.ts';
import { keep, markStuck, ownReports, phone } from './phone.ts';
import type { Outcome } from './post.ts';
import { bundled, laneOf, post } from './post.ts';

const POSITIONS_AT_ONCE = 500;
/** About half a minute of tries, which a passing fault does not outlast. */
const MOST_FAILURES = 10;
/** Answers that say nothing against the report itself. */
const TRY_LATER = [401, 408, TOO_OFTEN];

type Batch = [QueuedReport, ...QueuedReport[]];

/** By report. One that has failed in a batch goes by itself from then on, to find out which it was. */
const failures = new Map<number, number>();

/** Without the press that can still be undone. */
function sendable(): QueuedReport[] {
  const held = new Set(phone().held?.reports);
  return ownReports(phone()).filter((report) => !held.has(report));
}

/** Steps go before positions, and both before pictures, so that on a weak signal the office hears what matters most. */
function nextBatch(skipped: ReadonlySet<string>): QueuedReport[] {
  const waiting = sendable().filter((report) => !skipped.has(laneOf(report)));
  const behind = new Set<string>();
  const together = waiting.filter((report) => {
    if (!bundled(report) || failures.has(report.key)) behind.add(laneOf(report));
    return !behind.has(laneOf(report));
  });
  if (together.length > 0) return together.slice(0, MOST_REPORTS_AT_ONCE);
  const positions = waiting.filter(({ type }) => type === 'position');
  return positions.length > 0 ? positions.slice(0, POSITIONS_AT_ONCE) : waiting.slice(0, 1);
}

/** Positions are soon out of date, so they are not kept. A check's pictures wait with it. */
function setAside(batch: Batch, refusal?: UnsentReport['refusal']): Promise<void> {
  const [first] = batch;
  for (const { key } of batch) failures.delete(key);
  if (first.type === 'position') return keep({}, batch);
  const withPictures =
    first.type === 'check' ? sendable().filter((each) => laneOf(each) === laneOf(first)) : batch;
  return markStuck(withPictures, true, refusal);
}

async function settle(batch: Batch, outcomes: Outcome[]): Promise<void> {
  const taken = batch.filter((_, index) => !outcomes[index]);
  const { day } = phone();
  const after = day && taken.reduce(afterReport, day);
  await keep(after === day ? {} : { day: after, etag: undefined }, taken);
  for (const [index, report] of batch.entries()) {
    const refusal = outcomes[index];
    if (refusal) await setAside([report], refusal);
  }
}

/** Gives whether its lane can go on. Throws if there is no signal, or the server wants all calls to wait. */
async function deliver(batch: Batch): Promise<boolean> {
  const [first] = batch;
  try {
    await settle(batch, await post(batch));
  } catch (error) {
    const refusal = error instanceof Refusal && error.code !== 'record_locked' ? error : undefined;
    // Too many wrong PINs is an answer, and no reason for other stops to wait.
    const isLockedOut =
      refusal?.status === TOO_OFTEN &&
      refusal.code !== 'over_share' &&
      first.type === 'proof' &&
      first.proof.kind === 'pin';
    if (refusal && TRY_LATER.includes(refusal.status) && !isLockedOut) throw error;
    // A failure counts against a report only if the server answers another call.
    if (!refusal) await call('GET /api/mobile/v1/pulse', {});
    const isOneOfMany = batch.length > 1 && first.type !== 'position';
    for (const { key } of batch) failures.set(key, (failures.get(key) ?? 0) + 1);
    if (isOneOfMany) return true;
    if (!refusal && (failures.get(first.key) ?? 0) < MOST_FAILURES) return false;
    await setAside(
      batch,
      refusal && refusal.status !== TOO_LARGE ? { code: refusal.code, message: refusal.message } : undefined,
    );
  }
  return true;
}

/** Sends all that can be sent. Gives whether any of it was more than a position. */
export async function sendOutbox(): Promise<boolean> {
  const skipped = new Set<string>();
  let hasNews = false;
  for (let [first, ...rest] = nextBatch(skipped); first; [first, ...rest] = nextBatch(skipped)) {
    if (await deliver([first, ...rest])) hasNews ||= first.type !== 'position';
    else skipped.add(laneOf(first));
  }
  return hasNews;
}
