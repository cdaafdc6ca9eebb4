import {
  ApolloClient,
  ApolloLink,
  CombinedGraphQLErrors,
  gql,
  HttpLink,
  InMemoryCache,
} from '@apollo/client';
import { SetContextLink } from '@apollo/client/link/context';
import { RetryLink } from '@apollo/client/link/retry';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { CloseCode, createClient } from 'graphql-ws';
import { renewSession, storedSession } from './session.ts';

const LONGEST_RECONNECT_WAIT = 5000;
const LONGEST_PONG_WAIT = 10_000;

let socketToken: string | undefined;

export const socket = createClient({
  url: () => `${location.origin.replace(/^http/, 'ws')}/graphql`,
  connectionParams: () => {
    socketToken = storedSession()?.app_token;
    return { app_token: socketToken };
  },
  keepAlive: 15_000,
  retryAttempts: Number.POSITIVE_INFINITY,
  shouldRetry: () => storedSession() !== null,
  retryWait: (retries) =>
    new Promise((resume) => setTimeout(resume, Math.min(300 * 2 ** retries, LONGEST_RECONNECT_WAIT))),
});

// A network that has gone quiet closes nothing by itself.
let pongTimer: ReturnType<typeof setTimeout> | undefined;
socket.on('ping', (wasReceived) => {
  if (!wasReceived) pongTimer = setTimeout(() => socket.terminate(), LONGEST_PONG_WAIT);
});
socket.on('pong', () => clearTimeout(pongTimer));

socket.on('closed', (event) => {
  clearTimeout(pongTimer);
  const wasRefused = (event as CloseEvent).code === CloseCode.Forbidden;
  if (wasRefused && storedSession()) renewSession(socketToken).catch(() => undefined);
});

const authorise = new SetContextLink(() => {
  const token = storedSession()?.app_token;
  return { headers: { authorization: token ? `Bearer token=${token}` : '' } };
});

const overHttp = ApolloLink.from([
  new RetryLink({ delay: { initial: 300, jitter: true }, attempts: { max: 5 } }),
  authorise,
  new HttpLink({ uri: '/graphql' }),
]);

/** Apollo carries the operations. react-query is the one cache, so Apollo's own stays empty. */
const apollo = new ApolloClient({
  link: ApolloLink.split(
    ({ operationType }) => operationType === 'subscription',
    new GraphQLWsLink(socket),
    overHttp,
  ),
  cache: new InMemoryCache(),
});

const isUnauthenticated = (error: unknown): boolean =>
  CombinedGraphQLErrors.is(error) &&
  error.errors.some(({ message }) => message.toLowerCase() === 'unauthenticated');

export async function query<T>(operation: string, variables?: Record<string, unknown>): Promise<T> {
  const run = async (): Promise<T> =>
    (await apollo.query({ query: gql(operation), variables, fetchPolicy: 'no-cache' })).data as T;
  const token = storedSession()?.app_token;
  return run().catch(async (error: unknown) => {
    if (isUnauthenticated(error) && (await renewSession(token))) return run();
    throw error;
  });
}

/** Returns a function that ends the subscription. It outlives a dropped socket. */
export function subscribe<T>(operation: string, onData: (data: T) => void): () => void {
  const results = apollo.subscribe({ query: gql(operation), fetchPolicy: 'no-cache' });
  const subscription = results.subscribe(({ data }) => data && onData(data as T));
  return () => subscription.unsubscribe();
}
