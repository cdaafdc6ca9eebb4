import * as z from 'zod';
import * as field from '../../../../domain/entities/fields.ts';
import { MOST_REPORTS_AT_ONCE } from '../../../../domain/field/problems.ts';
import { attemptEach } from '../../platform/refusals/outcomes.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, languageOf, viewerOf } from '../../platform/routes/route.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { transact } from '../../platform/work/work.ts';
import { giveProof, proofInput } from '../proofs/giveProof.ts';
import { markRead, phoneReadInput } from '../talk/markRead.ts';
import { phoneMessageInput, sendMessage } from '../talk/sendMessage.ts';
import { eventInput, reportAsDriver } from './reportEvent.ts';
import { breakInput, takeBreak } from './takeBreak.ts';

/** Pictures come as forms, and a PIN or a site's code by itself, as the driver waits for the answer. */
const plainProof = proofInput.extend({ kind: field.choice(['barcode', 'text', 'collect_money']) });

const report = z.union([
  z.object({ order_id: field.id(), event: eventInput }),
  z.object({ proof: plainProof }),
  z.object({ break: breakInput }),
  z.object({ message: phoneMessageInput }),
  z.object({ read: phoneReadInput }),
]);

const outcomesReply = z.object({
  /** One for each report: null if it was taken. */
  refusals: z.array(z.object({ code: z.string(), message: z.string() }).nullable()),
});

function take(work: Work, driver: Viewer, each: z.output<typeof report>): Promise<unknown> {
  if ('event' in each) return reportAsDriver(work, driver.id, each.order_id, each.event);
  if ('message' in each) return sendMessage(work, driver, driver.id, each.message);
  if ('read' in each) return markRead(work, driver, driver.id, each.read);
  return 'proof' in each ? giveProof(work, driver, each.proof) : takeBreak(work, driver.id, each.break);
}

/** Many reports in one call, for a weak signal. Each has a transaction, so a refusal holds up none of the rest. */
export function reportsRoute(api: Api): void {
  const body = z.object({ reports: z.array(report).max(MOST_REPORTS_AT_ONCE) });
  api.post(
    '/reports',
    { config: allow('driver_app', 'use'), schema: { body, response: { 200: outcomesReply } } },
    async (request) => {
      const driver = viewerOf(request);
      const outcomes = await attemptEach(request.body.reports, (each) =>
        transact(api.app, driver, (work) => take(work, driver, each).then(() => null)),
      );
      const refusals = outcomes.map((outcome) => {
        if (!outcome) return null;
        if (outcome.status >= 500 || outcome.code === 'record_locked') throw outcome;
        const { code, message, errors } = describeRefusal(outcome, languageOf(request));
        return { code, message: Object.values(errors ?? {}).join(' ') || message };
      });
      return { refusals };
    },
  );
}
