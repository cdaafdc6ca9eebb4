import type {} from '@fastify/swagger';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod';
import type { Action, Subject } from '../../../../domain/access/policy.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { chooseLanguage, type Language } from '../../../../domain/text/languages.ts';
import { unauthenticated } from '../refusals/refusal.ts';
import type { App } from '../work/app.ts';
import { stoppable } from '../work/stoppable.ts';
import type { Viewer } from '../work/viewer.ts';
import { type Reading, reading } from '../work/work.ts';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export type Access = { subject: string; action: string } | 'public';

declare module 'fastify' {
  interface FastifyInstance {
    app: App;
    /** Every route with its rule, for an audit of who may call what. */
    accessRules: { method: string; url: string; access: Access }[];
  }
  interface FastifyContextConfig {
    access?: Access;
    /** Its body may take an hour to come, where others get five minutes. */
    isLongUpload?: boolean;
    /** It is public, and turns strangers away before their body is read. So it takes a signed-in caller's. */
    knowsItsCallers?: boolean;
  }
  interface FastifyRequest {
    viewer: Viewer | null;
  }
}

/** A route's `config`, or a GraphQL root field's `extensions`. The server does not start with one that has no rule. */
export function allow<S extends Subject>(subject: S, action: Action<S>): { access: Access } {
  return { access: { subject, action } };
}

export const PUBLIC: { access: Access } = { access: 'public' };

export const byId = z.object({ id: id() });

export function viewerOf(request: FastifyRequest): Viewer {
  if (!request.viewer) throw unauthenticated();
  return request.viewer;
}

/** For a route that only reads, and sees what its caller may see. It stops if they hang up. */
export const readingFor = (request: FastifyRequest): Reading =>
  stoppable(reading(request.server.app, viewerOf(request)), request.hangUp);

export const languageOf = (request: FastifyRequest): Language =>
  chooseLanguage((request.headers['accept-language'] ?? '').split(','));

/** Takes `Token token=T` and `Bearer token=T`, with or without quotes, and a plain `Bearer T`. */
export function tokenOf(request: FastifyRequest): string | undefined {
  return /^(?:Token|Bearer)\s+(?:token=)?"?([\w-]+)"?\s*$/i.exec(request.headers.authorization ?? '')?.[1];
}
