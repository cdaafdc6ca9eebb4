import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { permissionReply } from '../../../../domain/access/account.ts';
import { nothing } from '../../../../domain/api/shapes.ts';
import { day, instant } from '../../../../domain/entities/fields.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import { signInCodeReply } from '../../../../domain/field/driverDay.ts';
import { accessEntryReply, activityReply } from '../../../../domain/firm/people.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { pickRoute, recordRoutes } from '../../platform/records/routes.ts';
import { forbidden } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { transact } from '../../platform/work/work.ts';
import { accessLogOf } from '../sessions/accessLog.ts';
import { passwordResetLink } from '../sessions/passwordReset.ts';
import { makeSignInCode } from '../sessions/signInCode.ts';
import { endTwoStep, hasTwoStep } from '../sessions/twoStep.ts';
import { activityOf, trailOf } from './activity.ts';
import { HAS_DRIVEN } from './hasDriven.ts';
import { grantCompanies, grantInput, permissionsOf, revokePermission } from './permissions.ts';
import { refuseWiderAccount } from './reach.ts';
import { warnings } from './warnings.ts';

const personIn = (request: FastifyRequest, id: number): Promise<User> =>
  readRecord<User>(readingFor(request), tableSource(user), id);

function personalRoutes(api: Api): void {
  const config = allow('users', 'read');
  const editing = allow('users', 'edit');

  api.get(
    '/users/:id/access_log',
    { config, schema: { params: byId, response: { 200: z.array(accessEntryReply) } } },
    async (request) => accessLogOf(readingFor(request), (await personIn(request, request.params.id)).id),
  );
  api.get(
    '/users/:id/permissions',
    { config, schema: { params: byId, response: { 200: z.array(permissionReply) } } },
    async (request) => permissionsOf(readingFor(request), (await personIn(request, request.params.id)).id),
  );
  const querystring = z.object({ day: day().optional() });
  api.get(
    '/users/:id/activity',
    { config, schema: { params: byId, querystring, response: { 200: activityReply } } },
    async (request) =>
      activityOf(readingFor(request), await personIn(request, request.params.id), request.query.day),
  );
  api.get(
    '/users/:id/positions',
    {
      config,
      schema: {
        params: byId,
        querystring: z.object({ day: day() }),
        response: { 200: z.array(z.object({ lat: z.number(), lng: z.number(), recorded_at: instant() })) },
      },
    },
    async (request) =>
      trailOf(readingFor(request), await personIn(request, request.params.id), request.query.day),
  );
  api.get(
    '/users/:id/two_step',
    { config, schema: { params: byId, response: { 200: z.object({ on: z.boolean() }) } } },
    async (request) => ({
      on: await hasTwoStep(api.app, (await personIn(request, request.params.id)).id),
    }),
  );
  api.delete(
    '/users/:id/two_step',
    { config: editing, schema: { params: byId, response: { 200: nothing } } },
    (request) =>
      act(request, async (work) => {
        const person = await lockRecord<User>(work, user, request.params.id);
        // One's own needs one's password.
        if (person.id === work.actor?.id) throw forbidden();
        await refuseWiderAccount(work, person);
        await endTwoStep(work, person.id);
        return {};
      }),
  );
  api.post(
    '/users/:id/sign_in_code',
    { config: editing, schema: { params: byId, response: { 200: signInCodeReply } } },
    (request) =>
      transact(api.app, viewerOf(request), async (work) => {
        await refuseWiderAccount(work, await lockRecord<User>(work, user, request.params.id));
        return makeSignInCode(work, request.params.id);
      }),
  );
  api.post(
    '/users/:id/password_link',
    { config: editing, schema: { params: byId, response: { 200: z.object({ link: z.string() }) } } },
    (request) =>
      // Not through `act`, which would store the link beside an idempotency key.
      transact(api.app, viewerOf(request), async (work) => {
        const person = await lockRecord<User>(work, user, request.params.id);
        await refuseWiderAccount(work, person);
        return { link: await passwordResetLink(work, person.id) };
      }),
  );
}

export function userRoutes(api: Api): void {
  personalRoutes(api);
  recordRoutes(api, warnings);
  pickRoute(api, user, ['user_type', 'city_id'], { has_driven: () => HAS_DRIVEN });

  const config = allow('users', 'edit');
  api.post(
    '/user_permissions',
    { config, schema: { body: grantInput, response: { 201: z.array(permissionReply) } } },
    (request, reply) => {
      reply.code(201);
      return act(request, (work) => grantCompanies(work, request.body));
    },
  );
  api.delete(
    '/user_permissions/:id',
    { config, schema: { params: byId, response: { 200: permissionReply } } },
    (request) => act(request, (work) => revokePermission(work, request.params.id)),
  );
}
