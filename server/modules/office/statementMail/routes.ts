import * as z from 'zod';
import { statementReply } from '../../../../domain/billing/statements.ts';
import { act, actOnEach, batchIds, batchReply } from '../../platform/routes/act.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId } from '../../platform/routes/route.ts';
import { readStatement } from '../statements/seenStatements.ts';
import { mailStatement } from './queueMail.ts';

export function statementMailRoutes(api: Api): void {
  const config = allow('statements', 'issue');
  api.post(
    '/statements/:id/email',
    { config, schema: { params: byId, response: { 200: statementReply } } },
    (request) =>
      act(request, (work) =>
        mailStatement(work, request.params.id).then(() => readStatement(work, request.params.id)),
      ),
  );
  api.post(
    '/statements/any/email',
    { config, schema: { body: z.object({ statement_ids: batchIds }), response: { 200: batchReply } } },
    (request) => actOnEach(request, request.body.statement_ids, mailStatement),
  );
}
