import { sql } from 'kysely';
import { z } from 'zod';
import type { ApiKey } from '../../../../domain/access/apiKeys.ts';
import { apiKeyReply, KEY_SCOPES } from '../../../../domain/access/apiKeys.ts';
import { company } from '../../../../domain/entities/company.ts';
import { choice, id, line } from '../../../../domain/entities/fields.ts';
import { selectionOf } from '../../platform/records/inPieces.ts';
import { lockRecord, refuseUnseen } from '../../platform/records/readRecords.ts';
import { sendAll } from '../../platform/records/sendList.ts';
import { refuseShared } from '../../platform/records/sharedRecords.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor } from '../../platform/routes/route.ts';
import { hashToken, newToken } from '../../platform/secrets/tokens.ts';
import { userIdOf } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { AREAS_OF_KEY } from './keyViewer.ts';
import { noteInHistory, revoke } from './revokeKeys.ts';

const SHOWN = [
  'id',
  'company_id',
  'name',
  'prefix',
  'scopes',
  'created_at',
  'last_used_at',
  'revoked_at',
  sql<string[]>`array(select name from service_areas where array[id] <@ ${AREAS_OF_KEY} order by name)`.as(
    'area_names',
  ),
] as const;
const PREFIX_LENGTH = 10;

const keyInput = z.object({
  name: line(),
  scopes: z
    .array(choice(KEY_SCOPES))
    .min(1)
    .max(KEY_SCOPES.length)
    .default([...KEY_SCOPES]),
});

async function createKey(
  work: Work,
  company_id: number,
  input: z.output<typeof keyInput>,
): Promise<ApiKey & { token: string }> {
  await lockRecord(work, company, company_id);
  const token = `wb_${newToken()}`;
  const key = await work.db
    .insertInto('api_keys')
    .values({
      ...input,
      company_id,
      maker_id: userIdOf(work.actor),
      prefix: token.slice(0, PREFIX_LENGTH),
      token_hash: hashToken(token),
      created_at: work.now,
    })
    .returning(SHOWN)
    .executeTakeFirstOrThrow();
  await noteInHistory(work, key, 'after');
  return { ...key, token };
}

async function revokeKey(work: Work, company_id: number, keyId: number): Promise<ApiKey> {
  await lockRecord(work, company, company_id);
  const key = await work.db
    .selectFrom('api_keys')
    .select(SHOWN)
    .where((row) => row.and({ id: keyId, company_id }))
    .executeTakeFirst();
  if (!key) throw notFound();
  if (key.revoked_at) return key;
  await revoke(work, key);
  return { ...key, revoked_at: work.now };
}

export function apiKeyRoutes(api: Api): void {
  const config = allow('companies', 'edit');

  api.get(
    '/companies/:id/api_keys',
    { config, schema: { params: byId, response: { 200: z.array(apiKeyReply) } } },
    async (request, reply) => {
      await refuseUnseen(readingFor(request), company, request.params.id);
      await refuseShared(readingFor(request), company, request.params.id);
      const keys = readingFor(request)
        .db.selectFrom('api_keys')
        .select(SHOWN)
        .where('company_id', '=', request.params.id);
      return sendAll(reply, { name: 'api_keys', ...selectionOf(keys.orderBy('id', 'desc')) });
    },
  );

  const body = z.object({ api_key: keyInput });
  api.post(
    '/companies/:id/api_keys',
    { config, schema: { params: byId, body, response: { 201: apiKeyReply.extend({ token: z.string() }) } } },
    async (request, reply) => {
      reply.code(201);
      // Only its id is stored under an idempotency key, and never its token.
      let made: Awaited<ReturnType<typeof createKey>> | undefined;
      const keyId = await act(request, async (work) => {
        made = await createKey(work, request.params.id, request.body.api_key);
        return made.id;
      });
      if (made?.id !== keyId) throw conflict('token_shown_once');
      return made;
    },
  );

  const params = byId.extend({ key_id: id() });
  api.delete(
    '/companies/:id/api_keys/:key_id',
    { config, schema: { params, response: { 200: apiKeyReply } } },
    (request) => act(request, (work) => revokeKey(work, request.params.id, request.params.key_id)),
  );
}
