import * as z from 'zod';
import { company } from '../../../../domain/entities/company.ts';
import { choice, flag, line, note, optional } from '../../../../domain/entities/fields.ts';
import {
  CHANNELS,
  type MessageTemplate,
  messageTemplateReply,
  OCCASIONS,
  unknownPlaceholder,
} from '../../../../domain/field/customerMessages.ts';
import { audit } from '../../platform/records/audit.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

const templateInput = z.object({
  occasion: choice(OCCASIONS),
  channel: choice(CHANNELS),
  enabled: flag(),
  subject: optional(line()),
  body: note(),
});

export function templatesOf({ db }: Reading, companyId: number): Promise<MessageTemplate[]> {
  return db
    .selectFrom('message_templates')
    .select(['occasion', 'channel', 'enabled', 'subject', 'body'])
    .where('company_id', '=', companyId)
    .execute();
}

async function saveTemplate(
  work: Work,
  company_id: number,
  { subject = null, ...given }: z.output<typeof templateInput>,
): Promise<MessageTemplate> {
  await lockRecord(work, company, company_id);
  const template = { ...given, subject };
  for (const field of ['subject', 'body'] as const) {
    const name = unknownPlaceholder(template[field] ?? '', template.occasion);
    if (name) throw invalid({ [field]: ['unknown_placeholder', { name }] });
  }
  const old = (await templatesOf(work, company_id)).find(
    ({ occasion, channel }) => occasion === given.occasion && channel === given.channel,
  );
  await work.db
    .insertInto('message_templates')
    .values({ ...template, company_id })
    .onConflict((clash) => clash.columns(['company_id', 'occasion', 'channel']).doUpdateSet(template))
    .execute();
  const inUse = (each: MessageTemplate | undefined): string | null => (each?.enabled ? each.body : null);
  await audit(work, {
    resource: 'companies',
    record_id: company_id,
    action: 'updated',
    changes: { message: { before: inUse(old), after: inUse(template) } },
  });
  return template;
}

export function templateRoutes(api: Api): void {
  api.get(
    '/companies/:id/message_templates',
    {
      config: allow('companies', 'read'),
      schema: { params: byId, response: { 200: z.array(messageTemplateReply) } },
    },
    async (request) => {
      await readRecord(readingFor(request), tableSource(company), request.params.id);
      return templatesOf(readingFor(request), request.params.id);
    },
  );
  const body = z.object({ message_template: templateInput });
  api.put(
    '/companies/:id/message_templates',
    {
      config: allow('companies', 'edit'),
      schema: { params: byId, body, response: { 200: messageTemplateReply } },
    },
    (request) => act(request, (work) => saveTemplate(work, request.params.id, request.body.message_template)),
  );
}
