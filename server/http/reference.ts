import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifySchema } from 'fastify';
import { printSchema } from 'graphql';
import * as z from 'zod';
import { scopesFor } from '../../domain/access/apiKeys.ts';
import { can, ROLES } from '../../domain/access/policy.ts';
import { resolveSettings } from '../../domain/settings/index.ts';
import { schema as graphqlSchema } from '../graphql/schema.ts';
import { pagePolicy } from '../modules/platform/routes/pagePolicy.ts';
import { type Access, type Api, PUBLIC } from '../modules/platform/routes/route.ts';
import { VERSION } from '../runtime/version.ts';
import { guideTo, INTRODUCTION, MERCHANT_TAG } from './merchantGuide.ts';

const ERROR = z.object({ code: z.string(), message: z.string(), errors: z.record(z.string(), z.string()) });

function jsonSchemaOf(shape: unknown): object {
  const { $schema: _, ...described } = z.toJSONSchema(shape as z.ZodType, {
    io: 'input',
    unrepresentable: 'any',
  });
  return described;
}

/** A route's zod shapes as JSON Schema, grouped under the first word of its path, with the roles that may call it. */
function describeRoute(
  { body, params, querystring, response, ...rest }: FastifySchema,
  method: string,
  url: string,
  access: Access | undefined,
): FastifySchema {
  const parts = Object.entries({ body, params, querystring }).filter(([, shape]) => shape);
  const replies = Object.entries({ ...(response ?? { 200: z.unknown() }), '4xx': ERROR });
  const convert = (pairs: [string, unknown][]): object =>
    Object.fromEntries(pairs.map(([name, shape]) => [name, jsonSchemaOf(shape)]));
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
    ...convert(parts),
    ...(example && { body: { ...jsonSchemaOf(body), examples: [example] } }),
    response: convert(replies),
    tags: scopes.length > 0 ? [group, MERCHANT_TAG.name] : [group],
    description: roles ? `For: ${roles.join(', ')}.${forKeys}` : 'Needs no session.',
    security: roles ? [{ token: [] }] : [],
  };
}

/**
 * Runs in the browser. Swagger UI's resolver for 3.1 freezes the page for many seconds on a document of this size.
 * Ours has no references to resolve, so the quick one for 3.0 will do.
 */
function readAsOlderVersion(response: Record<string, unknown>): Record<string, unknown> {
  if (String(response.url).endsWith('/api/docs/json'))
    response.text = String(response.text).replace('"openapi":"3.1.0"', '"openapi":"3.0.3"');
  return response;
}

/** The APIs' descriptions, made from the routes that are added after this, and a page to read them. */
export async function serveReference(http: Api): Promise<void> {
  await http.register(swagger, {
    openapi: {
      openapi: '3.1.0',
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
        responseInterceptor: readAsOlderVersion,
      },
      theme: {
        title: 'Waybill API',
        css: [
          {
            filename: 'waybill.css',
            content: '.swagger-ui .info .title small.version-stamp { display: none }',
          },
        ],
      },
    });
  });
  const hidden = { config: PUBLIC, schema: { hide: true } };
  http.get('/api/openapi.json', hidden, () => http.swagger());
  http.get('/api/schema.graphql', hidden, () => printSchema(graphqlSchema));
}
