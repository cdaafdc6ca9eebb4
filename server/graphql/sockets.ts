import { isDeepStrictEqual } from 'node:util';
import type { WebsocketHandler } from '@fastify/websocket';
import { GraphQLError } from 'graphql';
import { CloseCode } from 'graphql-ws';
import { makeHandler } from 'graphql-ws/use/@fastify/websocket';
import type { WebSocket } from 'ws';
import { secondsBetween } from '../../domain/time/instants.ts';
import { findViewer } from '../modules/firm/sessions/findViewer.ts';
import { hungUp } from '../modules/platform/refusals/refusal.ts';
import type { App } from '../modules/platform/work/app.ts';
import type { Viewer } from '../modules/platform/work/viewer.ts';
import type { Feeds } from './feeds.ts';
import { maskError, readOperation } from './operation.ts';
import { schema } from './schema.ts';

/** Tells a client to connect again, and then to fetch afresh. */
const RECONNECT = 1012;
const TRY_LATER = 1013;
/** On each server. */
const MOST_SOCKETS = 5000;
const MOST_OPERATIONS_A_SOCKET = 50;

/** A socket lasts only as long as the access that it was opened with. */
function closeWhenAccessChanges(app: App, socket: WebSocket, token: string, viewer: Viewer): void {
  const refuse = (): void => socket.close(CloseCode.Forbidden, 'unauthenticated');
  const recheck = async (): Promise<void> => {
    const current = await findViewer(app, token).catch(() => null);
    if (!current) refuse();
    else if (!isDeepStrictEqual(current, viewer)) socket.close(RECONNECT);
  };
  const expiry = setTimeout(refuse, secondsBetween(app.clock(), viewer.sessionExpiresAt) * 1000);
  const stops = [
    app.bus.on('sessions', (userIds) => userIds.includes(viewer.id) && recheck()),
    // What is closed to a controller is a setting.
    app.bus.on('object_settings', () => viewer.role === 'controller' && recheck()),
    app.bus.onGap(() => socket.close(RECONNECT)),
    () => clearTimeout(expiry),
  ];
  const stopAll = (): void => stops.forEach((stop) => void stop());
  if (socket.readyState === socket.CLOSED) stopAll();
  else socket.once('close', stopAll);
  // A change may have come between reading the viewer and listening for one.
  void recheck();
}

export function socketHandler(app: App, feeds: Feeds): WebsocketHandler {
  const serve = makeHandler<{ app_token?: unknown }, { viewer: Viewer; signal: AbortSignal }>({
    async onConnect({ connectionParams, extra }) {
      const token = String(connectionParams?.app_token ?? '');
      const viewer = await findViewer(app, token);
      if (!viewer) {
        extra.socket.close(CloseCode.Forbidden, 'unauthenticated');
        return false;
      }
      const caller = new AbortController();
      extra.socket.once('close', () => caller.abort(hungUp()));
      Object.assign(extra, { viewer, signal: caller.signal });
      closeWhenAccessChanges(app, extra.socket, token, viewer);
      return true;
    },
    onSubscribe({ extra, subscriptions }, _id, { query, variables, operationName }) {
      if (Object.keys(subscriptions).length > MOST_OPERATIONS_A_SOCKET)
        return [new GraphQLError(`A socket may run ${MOST_OPERATIONS_A_SOCKET} operations at most.`)];
      const operation =
        typeof query === 'string' ? readOperation(query) : { errors: [new GraphQLError('No query')] };
      if ('errors' in operation) return operation.errors;
      return {
        ...operation,
        schema,
        operationName,
        variableValues: variables,
        contextValue: {
          app,
          feeds,
          viewer: extra.viewer,
          signal: extra.signal,
          drop: () => extra.socket.terminate(),
        },
      };
    },
    onNext: (_context, _id, _payload, _args, { data, errors }) => ({ data, errors: errors?.map(maskError) }),
  });
  return function admit(socket, request) {
    if (this.websocketServer.clients.size > MOST_SOCKETS) return socket.close(TRY_LATER, 'Too many sockets');
    return serve.call(this, socket, request);
  };
}
