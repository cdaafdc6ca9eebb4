import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { signedInReply } from '../../../../domain/access/account.ts';
import { nothing } from '../../../../domain/api/shapes.ts';
import { clockStateReply } from '../../../../domain/dispatch/drivers.ts';
import { routeStopReply } from '../../../../domain/dispatch/runs.ts';
import { instant, optional } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { openInvitationReply } from '../../../../domain/field/driverDay.ts';
import type { DriverOrder } from '../../../../domain/orders/parts.ts';
import { driverOrderReply } from '../../../../domain/orders/parts.ts';
import { clockIn, clockOut } from '../../dispatch/drivers/clock.ts';
import { positionIntake } from '../../dispatch/drivers/positionIntake.ts';
import { positionsInput } from '../../dispatch/drivers/recordPositions.ts';
import { acceptInvitation, declineInvitation } from '../../dispatch/matching/answerInvitation.ts';
import { claimableOrderIds, claimOrder } from '../../dispatch/matching/marketplace.ts';
import { callerOf } from '../../firm/sessions/accessLog.ts';
import { credentials, signIn } from '../../firm/sessions/signIn.ts';
import { showInvitations } from '../../lifecycle/drivers/invitations.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { routeOf } from '../../lifecycle/runs/stops.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, PUBLIC, readingFor, viewerOf } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { phoneRoutes } from './appRoutes.ts';
import { currentOrders, ordersForDriver, withoutContacts } from './driverOrders.ts';
import { eventInput, reportAsDriver, reportAsOffice } from './reportEvent.ts';

type DriverCommand<T> = (work: Work, driverId: number) => Promise<T>;

const actAsDriver = <T>(request: FastifyRequest, command: DriverCommand<T>): Promise<T> =>
  act(request, (work) => command(work, viewerOf(request).id));

const actOnOwnOrder = (
  request: FastifyRequest,
  command: DriverCommand<{ id: number }>,
): Promise<DriverOrder> =>
  actAsDriver(request, async (work, driverId) => {
    const [order] = await ordersForDriver(work, [(await command(work, driverId)).id]);
    if (!order) throw notFound('order_not_found');
    // An order that has gone to someone else is no longer theirs to read.
    const isTheirs = order.user_id === driverId || order.jobs.some((job) => job.user_id === driverId);
    return isTheirs ? order : withoutContacts(order);
  });

export function driverAppRoutes(api: Api): void {
  const config = allow('driver_app', 'use');

  phoneRoutes(api);
  api.post(
    '/sessions',
    {
      config: PUBLIC,
      schema: { body: z.object({ session: credentials }), response: { 200: signedInReply } },
    },
    (request) => signIn(api.app, callerOf(request, 'driver'), request.body.session),
  );
  api.post('/clock_in', { config, schema: { response: { 200: clockStateReply } } }, (request) =>
    actAsDriver(request, clockIn),
  );
  api.post('/clock_out', { config, schema: { response: { 200: clockStateReply } } }, (request) =>
    actAsDriver(request, clockOut),
  );
  const recordPositions = positionIntake(api.app);
  api.post(
    '/positions',
    {
      config,
      schema: {
        body: z.object({ positions: positionsInput, sent_at: optional(instant()) }),
        response: { 200: nothing },
      },
    },
    async (request) => {
      await recordPositions(viewerOf(request).id, request.body.positions, request.body.sent_at);
      return {};
    },
  );

  api.get(
    '/invitations',
    { config, schema: { response: { 200: z.array(openInvitationReply) } } },
    (request) => actAsDriver(request, showInvitations),
  );
  api.post(
    '/invitations/:id/accept',
    { config, schema: { params: byId, response: { 200: driverOrderReply } } },
    (request) =>
      actOnOwnOrder(request, (work, driverId) => acceptInvitation(work, driverId, request.params.id)),
  );
  api.post(
    '/invitations/:id/decline',
    { config, schema: { params: byId, response: { 200: nothing } } },
    async (request) => {
      await actAsDriver(request, (work, driverId) => declineInvitation(work, driverId, request.params.id));
      return {};
    },
  );

  api.get(
    '/marketplace',
    { config, schema: { response: { 200: z.array(driverOrderReply) } } },
    async (request) => {
      const reading = readingFor(request);
      return (await ordersForDriver(reading, await claimableOrderIds(reading, viewerOf(request).id))).map(
        withoutContacts,
      );
    },
  );
  api.post(
    '/marketplace/:id/claim',
    { config, schema: { params: byId, response: { 200: driverOrderReply } } },
    (request) => actOnOwnOrder(request, (work, driverId) => claimOrder(work, driverId, request.params.id)),
  );

  api.get('/orders', { config, schema: { response: { 200: z.array(driverOrderReply) } } }, (request) =>
    currentOrders(readingFor(request), viewerOf(request).id),
  );
  api.get('/stops', { config, schema: { response: { 200: z.array(routeStopReply) } } }, (request) =>
    routeOf(readingFor(request), viewerOf(request).id),
  );
  api.post(
    '/orders/:id/events',
    {
      config: allow('order_progress', 'report'),
      schema: {
        params: byId,
        body: z.object({ event: eventInput }),
        response: { 200: z.union([driverOrderReply, orderReply]) },
      },
    },
    (request) => {
      const { params, body } = request;
      return viewerOf(request).role === 'driver'
        ? actOnOwnOrder(request, (work, driverId) => reportAsDriver(work, driverId, params.id, body.event))
        : actOnOrder(request, (work) => reportAsOffice(work, params.id, body.event));
    },
  );
}
