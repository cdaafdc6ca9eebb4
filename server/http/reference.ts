import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifySchema } from 'fastify';
import { printSchema } from 'graphql';
import type { OpenAPIV3 } from 'openapi-types';
import type * as z from 'zod';
import { scopesFor } from '../../domain/access/apiKeys.ts';
import { can, ROLES } from '../../domain/access/policy.ts';
import { resolveSettings } from '../../domain/settings/index.ts';
import { schema as graphqlSchema } from '../graphql/schema.ts';
import { pagePolicy } from '../modules/platform/routes/pagePolicy.ts';
import { type Access, type Api, PUBLIC } from '../modules/platform/routes/route.ts';
import { VERSION } from '../runtime/version.ts';
import { type RouteReplies, withReplies } from './describeReplies.ts';
import { inputSchemaOf } from './jsonSchemas.ts';
import { guideTo, INTRODUCTION, MERCHANT_TAG } from './merchantGuide.ts';

/** A route's zod shapes as JSON Schema, grouped under the first word of its path, with the roles that may call it. */
function describeRoute(
  { body, params, querystring, response: _, ...rest }: FastifySchema,
  method: string,
  url: string,
  access: Access | undefined,
): FastifySchema {
  const parts = Object.entries({ body, params, querystring }).filter(([, shape]) => shape);
  const roles =
    typeof access === 'object' && ROLES.filter((role) => can(role, access.subject, access.action));
  const scopes = scopesFor(method, url);
  const forKeys = scopes.length > 0 ? ` API keys: ${scopes.join(', ')}.` : '';
  const group = url.startsWith('/api/mobile/')
    ? 'driver API'
    : (/^\/api\/(?:v2\/)?([^/]+)/.exec(url)?.[1] ?? 'server');
  const { summary, example } = guideTo(method, url);
  return {
    summary,
    ...rest,
    ...Object.fromEntries(parts.map(([name, shape]) => [name, inputSchemaOf(shape as z.ZodType)])),
    ...(example && { body: { ...inputSchemaOf(body as z.ZodType), examples: [example] } }),
    tags: scopes.length > 0 ? [group, MERCHANT_TAG.name] : [group],
    description: roles ? `For: ${roles.join(', ')}.${forKeys}` : 'Needs no session.',
    security: roles ? [{ token: [] }] : [],
  };
}

/** The APIs' descriptions, made from the routes that are added after this, and a page to read them. */
export async function serveReference(http: Api): Promise<void> {
  const routes: RouteReplies[] = [];
  http.addHook('onRoute', ({ method, url, schema }) => {
    if (!schema?.response || schema.hide || method === 'HEAD') return;
    routes.push({ method: String(method), url, response: schema.response as RouteReplies['response'] });
  });
  await http.register(swagger, {
    openapi: {
      // Not 3.1, on which Swagger UI freezes for many seconds with this many routes.
      openapi: '3.0.3',
      info: { title: 'Waybill', version: VERSION, description: INTRODUCTION },
      tags: [MERCHANT_TAG],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    transform: ({ schema = {}, url, route }) => ({
      url,
      schema: schema.hide
        ? { hide: true }
        : describeRoute(schema, String(route.method), url, route.config?.access),
    }),
    transformObject: (made) =>
      withReplies((made as { openapiObject: OpenAPIV3.Document }).openapiObject, routes),
  });
  await http.register(async (pages) => {
    pages.addHook('onRoute', (route) => {
      route.config = { ...route.config, ...PUBLIC };
    });
    const policy = pagePolicy('reference', resolveSettings([]));
    pages.addHook(
      'onRequest',
      async (_request, reply) => void reply.header('content-security-policy', policy),
    );
    await pages.register(swaggerUi, {
      routePrefix: '/api/docs',
      uiConfig: {
        docExpansion: 'none',
        layout: 'BaseLayout',
        filter: true,
        tryItOutEnabled: true,
      },
      theme: { title: 'Waybill API' },
    });
  });
  const hidden = { config: PUBLIC, schema: { hide: true } };
  http.get('/api/openapi.json', hidden, () => http.swagger());
  http.get('/api/schema.graphql', hidden, () => printSchema(graphqlSchema));
}
