import * as z from 'zod';
import { accountReply, openSessionReply, signedInReply } from '../../../../domain/access/account.ts';
import { nothing } from '../../../../domain/api/shapes.ts';
import { linkCodeReply } from '../../../../domain/field/driverDay.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { transact } from '../../platform/work/work.ts';
import { callerOf } from './accessLog.ts';
import {
  changeOwnPassword,
  checkOwnPassword,
  ownPasswordInput,
  passwordChangeInput,
  profileInput,
  updateOwnRecord,
} from './profile.ts';
import { accountOf, endOtherSessions, endSession, sessionsOf } from './sessions.ts';
import { checkCode, endTwoStep, offerTwoStep } from './twoStep.ts';

function twoStepRoutes(api: Api): void {
  const config = allow('account', 'use_two_step');

  api.post(
    '/me/two_step',
    { config, schema: { body: ownPasswordInput, response: { 200: linkCodeReply } } },
    async (request) => {
      const viewer = viewerOf(request);
      await checkOwnPassword(api.app, viewer, request.body.current_password);
      // Not through `act`, which would store the key beside an idempotency key.
      return transact(api.app, viewer, (work) => offerTwoStep(work, viewer.id));
    },
  );
  api.put(
    '/me/two_step',
    { config, schema: { body: z.object({ code: z.string().max(32) }), response: { 200: nothing } } },
    async (request) => {
      await checkCode(api.app, viewerOf(request), viewerOf(request).id, request.body.code);
      return {};
    },
  );
  api.post(
    '/me/two_step/off',
    { config, schema: { body: ownPasswordInput, response: { 200: nothing } } },
    async (request) => {
      await checkOwnPassword(api.app, viewerOf(request), request.body.current_password);
      await act(request, (work) => endTwoStep(work, viewerOf(request).id));
      return {};
    },
  );
}

/** What people read and change of their own account. */
export function accountRoutes(api: Api): void {
  const reading = allow('account', 'read');
  const config = allow('account', 'edit');

  api.get('/me', { config: reading, schema: { response: { 200: accountReply } } }, (request) =>
    accountOf(readingFor(request), viewerOf(request).id),
  );
  api.put(
    '/me',
    { config, schema: { body: z.object({ user: profileInput }), response: { 200: accountReply } } },
    (request) =>
      act(request, async (work) => {
        await updateOwnRecord(work, viewerOf(request), request.body.user);
        return accountOf(work, viewerOf(request).id);
      }),
  );
  api.put(
    '/me/password',
    { config, schema: { body: z.object({ user: passwordChangeInput }), response: { 200: signedInReply } } },
    (request) =>
      changeOwnPassword(api.app, viewerOf(request), callerOf(request, 'console'), request.body.user),
  );

  api.get(
    '/me/sessions',
    { config: reading, schema: { response: { 200: z.array(openSessionReply) } } },
    (request) => sessionsOf(readingFor(request), viewerOf(request)),
  );
  api.delete('/me/sessions', { config, schema: { response: { 200: nothing } } }, async (request) => {
    await act(request, (work) => endOtherSessions(work, viewerOf(request)));
    return {};
  });
  api.delete(
    '/me/sessions/:id',
    { config, schema: { params: byId, response: { 200: nothing } } },
    async (request) => {
      await act(request, (work) => endSession(work, viewerOf(request).id, request.params.id));
      return {};
    },
  );
  twoStepRoutes(api);
}
