import { STATUS_CODES } from 'node:http';
import type { OpenAPIV3 } from 'openapi-types';
import type * as z from 'zod';
import { errorReply } from '../../domain/api/shapes.ts';
import { replySchemasOf } from './jsonSchemas.ts';

type Reply = z.ZodType | { content: Record<string, { schema: z.ZodType }> };

export interface RouteReplies {
  method: string;
  url: string;
  response: Record<string, Reply>;
}

const FAILURES = { '4XX': errorReply, '5XX': errorReply };

const shapesByType = (reply: Reply): [type: string, shape: z.ZodType][] =>
  'content' in reply
    ? Object.entries(reply.content).map(([type, { schema }]) => [type, schema])
    : [['application/json', reply]];

/** Writes each route's replies into its operation, and the shapes that have a name into the components. */
export function withReplies(document: OpenAPIV3.Document, routes: RouteReplies[]): OpenAPIV3.Document {
  const replies = [errorReply, ...routes.flatMap(({ response }) => Object.values(response))];
  const { schemas, components } = replySchemasOf(replies.flatMap(shapesByType).map(([, shape]) => shape));

  function describe([status, reply]: [string, Reply]): [string, object] {
    const types = shapesByType(reply).map(([type, shape]) => [type, { schema: schemas.get(shape) }]);
    const description = STATUS_CODES[status] ?? 'Error';
    return [status, { description, ...(types.length > 0 && { content: Object.fromEntries(types) }) }];
  }

  for (const { method, url, response } of routes) {
    const responses = Object.fromEntries(Object.entries({ ...response, ...FAILURES }).map(describe));
    const [path, verb] = [url.replace(/:(\w+)/g, '{$1}'), method.toLowerCase() as OpenAPIV3.HttpMethods];
    const operations = document.paths[path];
    document.paths[path] = { ...operations, [verb]: { ...operations?.[verb], responses } };
  }
  return { ...document, components: { ...document.components, schemas: { ...components } } };
}
