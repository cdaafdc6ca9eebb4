import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { secret } from '../../../domain/entities/fields.ts';
import { act } from '../../http/act.ts';
import { tokenOf } from '../../http/guard.ts';
import { type Api, allow, PUBLIC, readingFor, viewerOf } from '../../http/route.ts';
import { transact } from '../../work.ts';
import { claimFirstAdmin, firstAdminInput } from './firstAdmin.ts';
import { newPasswordInput, resetPassword } from './passwordReset.ts';
import { accountOf, endSession, refreshSession } from './sessions.ts';
import { credentials, signIn } from './signIn.ts';

/** A link's token comes as a session's does, or in a header named `token`. */
const linkToken = (request: FastifyRequest): string =>
  tokenOf(request) ?? String(request.headers.token ?? '');

export function sessionRoutes(api: Api): void {
  const { app } = api;
  const own = { config: allow('account', 'read') };

  api.post(
    '/user_sessions',
    { config: PUBLIC, schema: { body: z.object({ user_session: credentials }) } },
    (request) => signIn(app, 'console', request.body.user_session),
  );
  api.post(
    '/user_sessions/any/refresh',
    { config: PUBLIC, schema: { body: z.object({ app_refresh_token: secret() }) } },
    (request) => transact(app, null, (work) => refreshSession(work, request.body.app_refresh_token)),
  );
  api.delete('/user_sessions/any', own, async (request) => {
    await act(request, (work) => endSession(work, viewerOf(request).sessionId));
    return {};
  });
  api.get('/me', own, (request) => accountOf(readingFor(request), viewerOf(request).id));

  api.post(
    '/user_sessions/any/first_admin',
    { config: PUBLIC, schema: { body: z.object({ user: firstAdminInput }) } },
    (request) => transact(app, null, (work) => claimFirstAdmin(work, linkToken(request), request.body.user)),
  );
  api.put(
    '/user_sessions/any/password_reset',
    { config: PUBLIC, schema: { body: z.object({ password_reset: newPasswordInput }) } },
    async (request) => {
      await transact(app, null, (work) =>
        resetPassword(work, linkToken(request), request.body.password_reset),
      );
      return {};
    },
  );
}
