import * as z from 'zod';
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
  const withPassword = { config, schema: { body: ownPasswordInput } };

  api.post('/me/two_step', withPassword, async (request) => {
    const viewer = viewerOf(request);
    await checkOwnPassword(api.app, viewer, request.body.current_password);
    // Not through `act`, which would store the key beside an idempotency key.
    return transact(api.app, viewer, (work) => offerTwoStep(work, viewer.id));
  });
  api.put(
    '/me/two_step',
    { config, schema: { body: z.object({ code: z.string().max(32) }) } },
    async (request) => {
      await checkCode(api.app, viewerOf(request), viewerOf(request).id, request.body.code);
      return {};
    },
  );
  api.post('/me/two_step/off', withPassword, async (request) => {
    await checkOwnPassword(api.app, viewerOf(request), request.body.current_password);
    await act(request, (work) => endTwoStep(work, viewerOf(request).id));
    return {};
  });
}

/** What people read and change of their own account. */
export function accountRoutes(api: Api): void {
  const reads = { config: allow('account', 'read') };
  const config = allow('account', 'edit');

  api.get('/me', reads, (request) => accountOf(readingFor(request), viewerOf(request).id));
  api.put('/me', { config, schema: { body: z.object({ user: profileInput }) } }, (request) =>
    act(request, async (work) => {
      await updateOwnRecord(work, viewerOf(request), request.body.user);
      return accountOf(work, viewerOf(request).id);
    }),
  );
  api.put('/me/password', { config, schema: { body: z.object({ user: passwordChangeInput }) } }, (request) =>
    changeOwnPassword(api.app, viewerOf(request), callerOf(request, 'console'), request.body.user),
  );

  api.get('/me/sessions', reads, (request) => sessionsOf(readingFor(request), viewerOf(request)));
  api.delete('/me/sessions', { config }, async (request) => {
    await act(request, (work) => endOtherSessions(work, viewerOf(request)));
    return {};
  });
  api.delete('/me/sessions/:id', { config, schema: { params: byId } }, async (request) => {
    await act(request, (work) => endSession(work, viewerOf(request).id, request.params.id));
    return {};
  });
  twoStepRoutes(api);
}
