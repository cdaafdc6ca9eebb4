import { execute, getOperationAST } from 'graphql';
import * as z from 'zod';
import { freeForm } from '../../domain/api/shapes.ts';
import { freeObject } from '../../domain/entities/fields.ts';
import { findViewer } from '../modules/firm/sessions/findViewer.ts';
import { type Api, PUBLIC, tokenOf } from '../modules/platform/routes/route.ts';
import { SMALL_BODY } from '../modules/platform/routes/transfers.ts';
import { createFeeds } from './feeds.ts';
import { maskError, readOperation } from './operation.ts';
import { schema } from './schema.ts';
import { socketHandler } from './sockets.ts';

const body = z.object({
  query: z.string().max(SMALL_BODY),
  variables: freeObject(SMALL_BODY / 1024).nullish(),
  operationName: z.string().max(255).nullish(),
});

const fault = z.object({
  message: z.string(),
  locations: z
    .array(z.object({ line: z.int(), column: z.int() }))
    .readonly()
    .optional(),
  path: z
    .array(z.union([z.string(), z.int()]))
    .readonly()
    .optional(),
});

/** GraphQL's own schema says what `data` holds. */
const result = z.object({ data: freeForm.optional(), errors: z.array(fault).readonly().optional() });

/** Public as routes, since a missing session is answered in GraphQL's own way. Each field has its access rule. */
export async function graphqlRoutes(api: Api): Promise<void> {
  const { app } = api;
  const feeds = createFeeds(app);

  api.get('/graphql', { config: PUBLIC, websocket: true, schema: { hide: true } }, socketHandler(app, feeds));

  api.post(
    '/graphql',
    { config: PUBLIC, schema: { body, response: { 200: result }, hide: true } },
    async (request) => {
      const viewer = await findViewer(app, tokenOf(request));
      if (!viewer) return { errors: [{ message: 'unauthenticated' }] };

      const { query, variables, operationName } = request.body;
      const operation = readOperation(query);
      if ('errors' in operation) return operation;
      if (getOperationAST(operation.document, operationName)?.operation === 'subscription') {
        return { errors: [{ message: 'Subscriptions are served over a WebSocket, by graphql-ws.' }] };
      }
      const contextValue = {
        app,
        feeds,
        viewer,
        signal: request.hangUp,
        drop: () => request.socket.destroy(),
      };
      const { data, errors } = await execute({
        ...operation,
        schema,
        operationName,
        variableValues: variables,
        contextValue,
      });
      return { data, errors: errors?.map(maskError) };
    },
  );
}
