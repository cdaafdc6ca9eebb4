import * as z from 'zod';
import { atMostKilobytes, freeObject, LARGEST_ID } from '../../../../domain/entities/fields.ts';
import { historyEntry } from '../../../../domain/platform/history.ts';
import type { SettingOwner } from '../../../../domain/settings/definition.ts';
import { FIRM, SETTING_LEVELS } from '../../../../domain/settings/definition.ts';
import type { SettingNode } from '../../../../domain/settings/index.ts';
import { SETTING_GROUPS, settingNodeReply } from '../../../../domain/settings/index.ts';
import { sendHistory } from '../records/history.ts';
import { listQuery } from '../records/listQuery.ts';
import { invalid, notFound } from '../refusals/refusal.ts';
import { act } from '../routes/act.ts';
import { media } from '../routes/replies.ts';
import { type Api, allow, byId, PUBLIC, readingFor } from '../routes/route.ts';
import type { Reading } from '../work/work.ts';
import { changeSetting, changeSettings } from './changeSettings.ts';
import { settingNodes } from './settingNodes.ts';
import { settingsFor } from './settingsFor.ts';

const level = z.enum(SETTING_LEVELS);
const ownerId = z.coerce.number<string>().int().min(0).max(LARGEST_ID);
const ownerQuery = z.object({ level: level.default('global'), owner_id: ownerId.default(0) });
const nodeId = z
  .string()
  .max(255)
  .transform((id): unknown => id.split('.'))
  .pipe(z.tuple([level, ownerId, z.string().max(255)]));
/** Room for the terms and conditions. Each value is then held to its own setting's shape. */
const VALUES_KILOBYTES = 1024;
const changes = z.object({
  object_settings: freeObject(VALUES_KILOBYTES),
  versions: atMostKilobytes(16, z.record(z.string(), z.int())).optional(),
});
const change = z.object({
  object_setting: z.object({
    value: atMostKilobytes(VALUES_KILOBYTES, z.unknown()),
    version: z.int().optional(),
  }),
});

/** The few that a merchant's clerk may see and set, for their own company. */
function recipientSettingRoutes(api: Api): void {
  const config = allow('recipient_settings', 'edit');
  const schema = { params: byId, response: { 200: z.array(settingNodeReply) } };
  const ownerOf = ({ id }: { id: number }): SettingOwner => ({ level: 'company', owner_id: id });
  const isTheirs = (code: string): boolean => Object.hasOwn(SETTING_GROUPS.recipients, code);
  const nodesOf = async (reading: Reading, owner: SettingOwner): Promise<SettingNode[]> =>
    (await settingNodes(reading, owner)).filter(({ code }) => isTheirs(code));

  api.get('/companies/:id/recipient_settings', { config, schema }, (request) =>
    nodesOf(readingFor(request), ownerOf(request.params)),
  );
  api.put('/companies/:id/recipient_settings', { config, schema: { ...schema, body: changes } }, (request) =>
    act(request, async (work) => {
      const [owner, { object_settings, versions }] = [ownerOf(request.params), request.body];
      const name = Object.keys(object_settings).find((code) => !isTheirs(code));
      if (name) throw invalid({ object_settings: ['unknown_field', { name }] });
      await changeSettings(work, owner, object_settings, versions);
      return nodesOf(work, owner);
    }),
  );
}

export function settingRoutes(api: Api): void {
  recipientSettingRoutes(api);
  api.get(
    '/terms',
    { config: PUBLIC, schema: { response: { 200: z.object({ text: z.string() }) } } },
    async () => ({
      text: (await settingsFor(api.app)).terms_and_conditions,
    }),
  );

  api.get(
    '/map_shapes',
    { config: PUBLIC, schema: { response: { 200: media('application/geo+json') } } },
    (_request, reply) => {
      if (!api.app.mapShapes) throw notFound();
      return reply.type('application/geo+json').send(api.app.mapShapes.geojson);
    },
  );

  api.get(
    '/object_settings',
    {
      config: allow('settings', 'read'),
      schema: { querystring: ownerQuery, response: { 200: z.array(settingNodeReply) } },
    },
    (request) => settingNodes(readingFor(request), request.query),
  );
  api.get(
    '/object_settings/history',
    {
      config: allow('settings', 'edit'),
      schema: { querystring: listQuery, response: { 200: z.array(historyEntry) } },
    },
    (request, reply) => sendHistory(reply, 'settings', FIRM.owner_id, request.query),
  );

  api.put(
    '/object_settings',
    {
      config: allow('settings', 'edit'),
      schema: { querystring: ownerQuery, body: changes, response: { 200: z.array(settingNodeReply) } },
    },
    (request) =>
      act(request, async (work) => {
        await changeSettings(work, request.query, request.body.object_settings, request.body.versions);
        return settingNodes(work, request.query);
      }),
  );

  api.put(
    '/object_settings/:id',
    {
      config: allow('settings', 'edit'),
      schema: { params: z.object({ id: nodeId }), body: change, response: { 200: settingNodeReply } },
    },
    (request) => {
      const [level, owner_id, code] = request.params.id;
      const { value, version } = request.body.object_setting;
      return act(request, (work) => changeSetting(work, { level, owner_id }, code, value, version));
    },
  );
}
