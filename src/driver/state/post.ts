import type { Body } from '../../../domain/api/calls.ts';
import { call, upload } from './api.ts';
import type { UnsentReport } from './outbox.ts';

// How each kind of report travels.

type Bundled = Body<'POST /api/mobile/v1/reports'>['reports'][number];
export type Outcome = UnsentReport['refusal'] | null;

const timesOf = ({
  at: occurred_at,
  client_id,
}: UnsentReport): Record<'client_id' | 'occurred_at' | 'sent_at', string> => ({
  client_id,
  occurred_at,
  sent_at: new Date().toISOString(),
});

function proofFields(
  report: Extract<UnsentReport, { type: 'proof' }>,
  offline: boolean,
): Omit<Body<'PUT /api/mobile/v1/job_constraints'>, 'file'> {
  const { kind, text, amount, barcodes } = report.proof;
  const answer = { kind, text, amount: amount?.toString(), barcodes: barcodes?.join('\n') };
  return { job_id: report.job_id, ...answer, ...timesOf(report), offline: `${offline}` };
}

/** As it goes with others in one call, if it can. The driver has gone on, so a step is sent as a fact. */
export function bundled(report: UnsentReport): Bundled | undefined {
  if (report.type === 'step')
    return { order_id: report.order_id, event: { ...report.event, ...timesOf(report), offline: true } };
  if (report.type === 'break') return { break: { minutes: report.minutes, ...timesOf(report) } };
  if (report.type === 'read') return { read: { message_ids: report.message_ids, ...timesOf(report) } };
  if (report.type === 'message' && !report.file)
    return { message: { text: report.text, ...timesOf(report) } };
  if (report.type !== 'proof') return undefined;
  const { kind } = report.proof;
  const isPlain = kind === 'barcode' || kind === 'text' || kind === 'collect_money';
  return isPlain ? { proof: { ...proofFields(report, true), kind } } : undefined;
}

/** The reports of one lane go in their order. Those of another need not wait for them. */
export function laneOf(report: UnsentReport): string {
  if ('order_id' in report) return `order ${report.order_id}`;
  if (report.type === 'check') return `check ${report.check.client_id}`;
  return report.type === 'check_picture' ? `check ${report.check_client_id}` : report.type;
}

/** `offline` is false while the driver waits for the answer. */
export function postAlone(report: UnsentReport, offline = true): Promise<unknown> {
  switch (report.type) {
    case 'proof':
      return upload('PUT /api/mobile/v1/job_constraints', proofFields(report, offline), report.proof.file);
    case 'message':
      return upload('PUT /api/mobile/v1/messages', { text: report.text, ...timesOf(report) }, report.file);
    case 'check':
      return call('POST /api/mobile/v1/vehicle_checks', {
        body: { check: { ...timesOf(report), ...report.check } },
      });
    case 'check_picture': {
      const { check_client_id: client_id, place: position, file } = report;
      return upload('PUT /api/mobile/v1/vehicle_checks/pictures', { client_id, position }, file);
    }
    default:
      throw new Error(`A ${report.type} is not sent alone`);
  }
}

/** A batch is all positions, all bundled reports, or one of any other kind. Gives what became of each. */
export async function post(batch: readonly [UnsentReport, ...UnsentReport[]]): Promise<Outcome[]> {
  const reports = batch.flatMap((report) => bundled(report) ?? []);
  if (reports.length > 0) return (await call('POST /api/mobile/v1/reports', { body: { reports } })).refusals;
  const positions = batch.flatMap((report) => (report.type === 'position' ? [report.position] : []));
  const sent_at = new Date().toISOString();
  await (positions.length > 0
    ? call('POST /api/mobile/v1/positions', { body: { positions, sent_at } })
    : postAlone(batch[0]));
  return batch.map(() => null);
}
