import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { signedInReply } from '../../../../domain/access/account.ts';
import { nothing } from '../../../../domain/api/shapes.ts';
import { email, secret } from '../../../../domain/entities/fields.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, PUBLIC, tokenOf, viewerOf } from '../../platform/routes/route.ts';
import { transact } from '../../platform/work/work.ts';
import { callerOf, logAccess } from './accessLog.ts';
import { claimFirstAdmin, firstAdminInput } from './firstAdmin.ts';
import { recoverPassword } from './passwordRecovery.ts';
import { newPasswordInput, resetPassword } from './passwordReset.ts';
import { endSession, refreshSession } from './sessions.ts';
import { credentials, signIn } from './signIn.ts';

/** A link's token comes as a session's does, or in a header named `token`. */
const linkToken = (request: FastifyRequest): string =>
  tokenOf(request) ?? String(request.headers.token ?? '');

export function sessionRoutes(api: Api): void {
  const { app } = api;

  api.post(
    '/user_sessions',
    {
      config: PUBLIC,
      schema: { body: z.object({ user_session: credentials }), response: { 200: signedInReply } },
    },
    (request) => signIn(app, callerOf(request, 'console'), request.body.user_session),
  );
  api.post(
    '/user_sessions/any/refresh',
    {
      config: PUBLIC,
      schema: { body: z.object({ app_refresh_token: secret() }), response: { 200: signedInReply } },
    },
    (request) => transact(app, null, (work) => refreshSession(work, request.body.app_refresh_token)),
  );
  api.delete(
    '/user_sessions/any',
    { config: allow('account', 'read'), schema: { response: { 200: nothing } } },
    async (request) => {
      const { id, role, sessionId } = viewerOf(request);
      await act(request, async (work) => {
        await logAccess(work, id, 'signed_out', callerOf(request, role === 'driver' ? 'driver' : 'console'));
        await endSession(work, id, sessionId);
      });
      return {};
    },
  );

  api.post(
    '/user_sessions/any/password_recovery',
    {
      config: PUBLIC,
      schema: {
        body: z.object({ password_recovery: z.object({ email: email() }) }),
        response: { 200: z.object({ mail_is_set_up: z.boolean() }) },
      },
    },
    (request) => recoverPassword(app, request.body.password_recovery.email),
  );

  api.post(
    '/user_sessions/any/first_admin',
    {
      config: PUBLIC,
      schema: {
        body: z.object({ user: firstAdminInput }),
        response: { 200: signedInReply },
      },
    },
    (request) =>
      transact(app, null, (work) =>
        claimFirstAdmin(work, callerOf(request, 'console'), linkToken(request), request.body.user),
      ),
  );
  api.put(
    '/user_sessions/any/password_reset',
    {
      config: PUBLIC,
      schema: { body: z.object({ password_reset: newPasswordInput }), response: { 200: nothing } },
    },
    async (request) => {
      await transact(app, null, (work) =>
        resetPassword(work, linkToken(request), request.body.password_reset),
      );
      return {};
    },
  );
}
