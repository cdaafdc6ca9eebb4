import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  type DayPlan,
  dayPlanMessageReply,
  dayPlanReply,
  draftMoveReply,
  presenceReply,
  weekDayReply,
} from '../../../../domain/dispatch/drafts.ts';
import { MOST_PREVIEWED } from '../../../../domain/dispatch/outlines.ts';
import { commitmentReply } from '../../../../domain/dispatch/planning.ts';
import { day, flag, id, line, optional } from '../../../../domain/entities/fields.ts';
import { act } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { isRepeat } from '../../platform/routes/idempotency.ts';
import { streamOf } from '../../platform/routes/replies.ts';
import { type Api, allow, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { type Reading, transact } from '../../platform/work/work.ts';
import { selectionInput } from '../warehouses/planPreOrders.ts';
import { type DraftKey, findKey, findScope, saveDraft } from './draftRows.ts';
import { type DraftStep, discarding, stepBack, stepByHand, stepByPlanning } from './draftSteps.ts';
import { editRoute, moveInDraft, moveInput, previewMoves, routeEditInput } from './editDraft.ts';
import { type OpenDay, openAsSeen, openDay } from './openDay.ts';
import { termsInput } from './planScope.ts';
import { notePresence } from './presence.ts';
import { readDayPlan } from './readDayPlan.ts';
import { storeDay } from './storeDay.ts';
import { NDJSON, streamPlan } from './streamPlan.ts';
import { readWeek } from './week.ts';

const DAY = '/plans/:day';
const config = allow('pre_orders', 'plan');
const params = z.object({ day: day() });
const querystring = z.object({ city_id: id(), place_id: optional(id()) });
const stamped = z.object({ stamp: line() });

const taking = <Body, Reply>(body: Body, reply: Reply) => ({
  config,
  schema: { params, querystring, body, response: { 200: reply } },
});

type DayRequest<Body = unknown> = FastifyRequest<{
  Params: z.output<typeof params>;
  Querystring: z.output<typeof querystring>;
  Body: Body;
}>;

const keyOf = (request: DayRequest): Promise<DraftKey> =>
  findKey(readingFor(request), request.query.city_id, request.params.day, request.query.place_id);

/** Works the step out with no transaction open, stores it if the draft is still as it was seen, and gives the plan. */
async function takeStep(
  request: DayRequest<{ stamp: string }>,
  step: (open: OpenDay, reading: Reading) => DraftStep | Promise<DraftStep>,
): Promise<DayPlan> {
  const [key, reading] = [await keyOf(request), readingFor(request)];
  async function take(): Promise<void> {
    const open = await openAsSeen(reading, key, request.body.stamp);
    const { terms, state } = await step(open, reading);
    await act(request, (work) => saveDraft(work, key, open.row?.version ?? 0, terms, state).then(() => null));
  }
  if (!(await isRepeat(request)))
    await take().catch(async (error: unknown) => {
      // The other half of a double click may have stored it meanwhile, and so made the stamp stale.
      if (!(await isRepeat(request))) throw error;
    });
  return readDayPlan(readingFor(request), key);
}

function stepRoutes(api: Api): void {
  const quickly = (...step: Parameters<typeof takeStep>): Promise<DayPlan> =>
    inTurn(step[0], 'report', () => takeStep(...step));
  const planning = termsInput.extend({ ...stamped.shape, ...selectionInput.shape, afresh: optional(flag()) });
  api.post(`${DAY}/plan`, taking(planning, streamOf(NDJSON, dayPlanMessageReply)), async (request, reply) => {
    await keyOf(request);
    return streamPlan(request, reply, (onProgress) =>
      takeStep(request, (open, reading) => stepByPlanning(reading, open, request.body, onProgress)),
    );
  });
  api.post(`${DAY}/move`, taking(stamped.extend(moveInput.shape), dayPlanReply), (request) =>
    quickly(request, async (open, reading) =>
      stepByHand(open, await moveInDraft(reading, open, request.body)),
    ),
  );
  api.post(`${DAY}/route`, taking(stamped.extend(routeEditInput.shape), dayPlanReply), (request) =>
    quickly(request, (open) => stepByHand(open, editRoute(open, request.body))),
  );
  api.post(`${DAY}/undo`, taking(stamped, dayPlanReply), (request) => quickly(request, stepBack));
  api.post(`${DAY}/discard`, taking(stamped, dayPlanReply), (request) => quickly(request, discarding));
}

export function dayPlanRoutes(api: Api): void {
  stepRoutes(api);
  const week = querystring.extend({ from: optional(day()) });
  api.get(
    '/plans',
    { config, schema: { querystring: week, response: { 200: z.array(weekDayReply) } } },
    async (request) => {
      const reading = readingFor(request);
      return readWeek(
        reading,
        await findScope(reading, request.query.city_id, request.query.place_id),
        request.query.from,
      );
    },
  );
  api.get(DAY, { config, schema: { params, querystring, response: { 200: dayPlanReply } } }, (request) =>
    inTurn(request, 'report', async () => readDayPlan(readingFor(request), await keyOf(request))),
  );
  const previewed = z.object({ order_ids: z.array(id()).min(1).max(MOST_PREVIEWED) });
  api.post(`${DAY}/moves`, taking(previewed, z.array(draftMoveReply)), (request) =>
    inTurn(request, 'report', async () => {
      const reading = readingFor(request);
      return previewMoves(reading, await openDay(reading, await keyOf(request)), request.body.order_ids);
    }),
  );
  api.post(`${DAY}/commit`, taking(stamped, commitmentReply), (request) =>
    inTurn(request, 'batch', async () => storeDay(request, await keyOf(request), request.body.stamp)),
  );
  api.put(
    `${DAY}/presence`,
    { config, schema: { params, querystring, response: { 200: presenceReply } } },
    async (request) => {
      const [key, viewer] = [await keyOf(request), viewerOf(request)];
      return transact(request.server.app, viewer, (work) => notePresence(work, key, viewer.id));
    },
  );
}
