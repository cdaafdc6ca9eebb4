import * as z from 'zod';
import { type Company, company } from '../../../../domain/entities/company.ts';
import type { Entity } from '../../../../domain/entities/entity.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { type OrderResolution, orderResolution } from '../../../../domain/entities/orderResolution.ts';
import { type WayPoint, wayPoint } from '../../../../domain/entities/wayPoint.ts';
import { memberReply } from '../../../../domain/firm/network.ts';
import { fullName, type Row } from '../../../db/expressions.ts';
import { listQuery } from '../../platform/records/listQuery.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { createRecord, updateRecord } from '../../platform/records/saveRecord.ts';
import { inScope } from '../../platform/records/scope.ts';
import { sendList } from '../../platform/records/sendList.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { disown, orderResolutions } from './orderResolutions.ts';
import { companies, wayPoints } from './rules.ts';

const editing = allow('companies', 'edit');
const withChild = z.object({ id: id(), child_id: id() });
const changesTo = (entity: Entity): z.ZodType<Row> =>
  z.object({ ...entity.writable, version: id() }).partial();

const readCompany = (reading: Reading, companyId: number): Promise<Company> =>
  readRecord(reading, tableSource(company), companyId);
const lockCompany = (work: Work, companyId: number): Promise<Company> => lockRecord(work, company, companyId);

async function attach(work: Work, owner: Company, wayPointId: number): Promise<void> {
  if (!owner.way_point_ids.includes(wayPointId))
    await updateRecord(work, companies, owner.id, { way_point_ids: [...owner.way_point_ids, wayPointId] });
}

/** POST makes a waypoint for the company, PUT attaches one and may change it, and DELETE only detaches it. */
function wayPointRoutes(api: Api): void {
  const reply = replyOf(wayPoint);
  api.get(
    '/companies/:id/way_points',
    {
      config: allow('companies', 'read'),
      schema: { params: byId, querystring: listQuery, response: { 200: z.array(reply) } },
    },
    async (request, answer) => {
      const reading = readingFor(request);
      const { way_point_ids } = await readCompany(reading, request.params.id);
      const list = { ...request.query, filter: { ...request.query.filter, id: way_point_ids } };
      return sendList(answer, tableSource(wayPoint), list);
    },
  );

  const newBody = z.object({ way_point: z.object(wayPoint.writable) });
  api.post(
    '/companies/:id/way_points',
    { config: editing, schema: { params: byId, body: newBody, response: { 201: reply } } },
    (request, answer) => {
      answer.code(201);
      return act(request, async (work) => {
        const owner = await lockCompany(work, request.params.id);
        const made = await createRecord(work, wayPoints, {
          city_id: owner.city_id,
          ...request.body.way_point,
        });
        await attach(work, owner, made.id);
        return made;
      });
    },
  );

  const one = { params: withChild, response: { 200: reply } };
  const body = z.object({ way_point: changesTo(wayPoint).optional() });
  api.put('/companies/:id/way_points/:child_id', { config: editing, schema: { ...one, body } }, (request) =>
    act(request, async (work) => {
      const { params, body } = request;
      const owner = await lockCompany(work, params.id);
      await lockRecord(work, wayPoint, params.child_id);
      await attach(work, owner, params.child_id);
      if (body.way_point) await updateRecord(work, wayPoints, params.child_id, body.way_point);
      return readRecord<WayPoint>(work, tableSource(wayPoint), params.child_id);
    }),
  );

  api.delete('/companies/:id/way_points/:child_id', { config: editing, schema: one }, (request) =>
    act(request, async (work) => {
      const { child_id } = request.params;
      const owner = await lockCompany(work, request.params.id);
      if (!owner.way_point_ids.includes(child_id)) throw notFound();
      await updateRecord(work, companies, owner.id, {
        way_point_ids: owner.way_point_ids.filter((each) => each !== child_id),
      });
      return readRecord<WayPoint>(work, tableSource(wayPoint), child_id);
    }),
  );
}

async function ownResolution(work: Work, params: z.output<typeof withChild>): Promise<OrderResolution> {
  await lockCompany(work, params.id);
  const resolution = await lockRecord<OrderResolution>(work, orderResolution, params.child_id);
  if (!resolution.company_ids.includes(params.id)) throw notFound();
  return resolution;
}

/** These reach the resolutions that the company owns, and not those that are everyone's. */
function resolutionRoutes(api: Api): void {
  const path = '/companies/:id/order_resolutions';
  const reply = replyOf(orderResolution);
  api.get(
    path,
    {
      config: allow('companies', 'read'),
      schema: { params: byId, querystring: listQuery, response: { 200: z.array(reply) } },
    },
    async (request, answer) => {
      const reading = readingFor(request);
      const owner = await readCompany(reading, request.params.id);
      const list = { ...request.query, filter: { ...request.query.filter, company_ids: owner.id } };
      return sendList(answer, tableSource(orderResolution), list);
    },
  );

  const newBody = z.object({ order_resolution: z.object(orderResolution.writable) });
  api.post(
    path,
    { config: editing, schema: { params: byId, body: newBody, response: { 201: reply } } },
    (request, answer) => {
      answer.code(201);
      return act(request, async (work) => {
        const owner = await lockCompany(work, request.params.id);
        const { company_ids = [], ...fields } = request.body.order_resolution;
        return createRecord(work, orderResolutions, {
          ...fields,
          company_ids: [...new Set([owner.id, ...company_ids])],
        });
      });
    },
  );

  const one = { params: withChild, response: { 200: reply } };
  const body = z.object({ order_resolution: changesTo(orderResolution) });
  api.put(`${path}/:child_id`, { config: editing, schema: { ...one, body } }, (request) =>
    act(request, async (work) =>
      updateRecord(
        work,
        orderResolutions,
        (await ownResolution(work, request.params)).id,
        request.body.order_resolution,
      ),
    ),
  );

  api.delete(`${path}/:child_id`, { config: editing, schema: one }, (request) =>
    act(request, async (work) => disown(work, await ownResolution(work, request.params), request.params.id)),
  );
}

export function companyRoutes(api: Api): void {
  wayPointRoutes(api);
  resolutionRoutes(api);

  api.get(
    '/companies/:id/users',
    {
      config: allow('users', 'read'),
      schema: { params: byId, response: { 200: z.array(memberReply.extend({ permission_id: z.int() })) } },
    },
    async (request) => {
      const reading = readingFor(request);
      const owner = await readCompany(reading, request.params.id);
      const seen = reading.db
        .selectFrom('users')
        .selectAll()
        .where('archived_at', 'is', null)
        .where(inScope(reading.actor, 'users'));
      return reading.db
        .selectFrom('user_permissions')
        .innerJoin(seen.as('users'), 'users.id', 'user_permissions.user_id')
        .select([
          'users.id',
          fullName('users').as('name'),
          'email',
          'user_type',
          'user_permissions.id as permission_id',
        ])
        .where('company_id', '=', owner.id)
        .orderBy('name')
        .execute();
    },
  );
}
