import * as z from 'zod';
import {
  type Entity,
  isArchivable,
  replyOf,
  type Shape,
  titleOf,
} from '../../../../domain/entities/entity.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { historyEntry } from '../../../../domain/platform/history.ts';
import type { Row } from '../../../db/expressions.ts';
import { act } from '../routes/act.ts';
import { SHEET } from '../routes/replies.ts';
import { type Access, type Api, byId, readingFor } from '../routes/route.ts';
import { sheetFormat } from '../sheets/sendSheet.ts';
import type { Work } from '../work/work.ts';
import { sendRecords } from './exportRecords.ts';
import { sendHistory } from './history.ts';
import { listQuery } from './listQuery.ts';
import { type RecordSource, readRecord, refuseUnseen, tableSource } from './readRecords.ts';
import type { RecordRules } from './recordRules.ts';
import { removeRecord } from './removeRecord.ts';
import { restoreRecord } from './restoreRecord.ts';
import { createRecord, updateRecord } from './saveRecord.ts';
import { sendList } from './sendList.ts';

const rule = (entity: Entity, action: string): { access: Access } => ({
  access: { subject: entity.name, action },
});

/** These routes serve every entity, so only the tests can hold their replies to the shape. */
const anyRecord = (entity: Entity): z.ZodType => replyOf(entity);

export function readRoutes(api: Api, source: RecordSource): void {
  const { entity } = source;
  const config = rule(entity, 'read');
  const listSchema = { querystring: listQuery, response: { 200: z.array(anyRecord(entity)) } };

  api.get(`/${entity.name}`, { config, schema: listSchema }, (request, reply) =>
    sendList(reply, source, request.query),
  );
  const querystring = listQuery.extend({ format: sheetFormat });
  api.get(
    `/${entity.name}/export`,
    { config, schema: { querystring, response: { 200: SHEET } } },
    (request, reply) => sendRecords(reply, source, request.query),
  );
  api.get(
    `/${entity.name}/:id`,
    { config, schema: { params: byId, response: { 200: anyRecord(entity) } } },
    (request) => readRecord(readingFor(request), source, request.params.id),
  );
}

/** Names to choose from in a form, with the `extra` fields that such a form needs, for roles that may read no more. */
export function pickRoute(
  api: Api,
  entity: Entity,
  extra: string[] = [],
  filters?: RecordSource['filters'],
): void {
  const source = tableSource(entity);
  const { shape } = replyOf(entity);
  const choice = z.object({
    id: id(),
    name: z.string(),
    ...Object.fromEntries(extra.map((name) => [name, shape[name]])),
  });
  const options = {
    config: rule(entity, 'pick'),
    schema: { querystring: listQuery, response: { 200: z.array(choice) } },
  };
  api.get(`/choices/${entity.name}`, options, (request, reply) =>
    sendList(reply, { ...source, filters: { ...source.filters, ...filters } }, request.query, (record) => ({
      id: record.id,
      name: titleOf(entity, record),
      ...Object.fromEntries(extra.map((name) => [name, record[name]])),
    })),
  );
}

/** For an entity whose creation takes more than its own fields. */
interface Creation {
  shape: Shape;
  create: (work: Work, input: Row) => Promise<unknown>;
}

export function writeRoutes<R>(api: Api, rules: RecordRules<R>, creation?: Creation): void {
  const { entity } = rules;
  const create = creation?.create ?? ((work: Work, input: Row) => createRecord(work, rules, input));
  const wrapped = (fields: z.ZodType<Row>): z.ZodType<Record<string, Row>> =>
    z.object({ [entity.bodyKey]: fields });
  const newBody = wrapped(z.object({ ...entity.writable, ...creation?.shape }));
  const changeBody = wrapped(z.object({ ...entity.writable, version: id() }).partial());

  api.post(
    `/${entity.name}`,
    { config: rule(entity, 'create'), schema: { body: newBody, response: { 201: anyRecord(entity) } } },
    (request, reply) => {
      reply.code(201);
      return act(request, (work) => create(work, { ...request.body[entity.bodyKey] }));
    },
  );
  api.put(
    `/${entity.name}/:id`,
    {
      config: rule(entity, 'edit'),
      schema: { params: byId, body: changeBody, response: { 200: anyRecord(entity) } },
    },
    (request) =>
      act(request, (work) =>
        updateRecord(work, rules, request.params.id, { ...request.body[entity.bodyKey] }),
      ),
  );
  historyRoute(api, entity);
}

/** The audit log holds every field's past values, so it is for those who may edit the record. */
function historyRoute(api: Api, entity: Entity): void {
  const options = {
    config: rule(entity, 'edit'),
    schema: { params: byId, querystring: listQuery, response: { 200: z.array(historyEntry) } },
  };
  api.get(`/${entity.name}/:id/history`, options, async (request, reply) => {
    await refuseUnseen(readingFor(request), entity, request.params.id);
    return sendHistory(reply, entity.name, request.params.id, request.query);
  });
}

export function removeRoute<R>(api: Api, rules: RecordRules<R>): void {
  const { entity } = rules;
  api.delete(
    `/${entity.name}/:id`,
    { config: rule(entity, 'delete'), schema: { params: byId, response: { 200: anyRecord(entity) } } },
    (request) => act(request, (work) => removeRecord(work, rules, request.params.id)),
  );
  if (!isArchivable(entity)) return;
  api.put(
    `/${entity.name}/:id/restore`,
    { config: rule(entity, 'delete'), schema: { params: byId, response: { 200: anyRecord(entity) } } },
    (request) => act(request, (work) => restoreRecord(work, rules, request.params.id)),
  );
}

/** List, export, get, create, update, delete, restore and the audit log. */
export function recordRoutes<R>(api: Api, rules: RecordRules<R>, creation?: Creation): void {
  readRoutes(api, tableSource(rules.entity));
  writeRoutes(api, rules, creation);
  removeRoute(api, rules);
}
