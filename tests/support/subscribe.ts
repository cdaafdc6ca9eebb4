import { createClient } from 'graphql-ws';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';

/** Gathers a subscription's messages until the test ends. */
export async function subscribe(baseUrl, app_token, query) {
  const heard = { messages: [], errors: [], closedWith: null };
  const client = createClient({
    url: `${baseUrl.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { app_token },
    retryAttempts: 0,
  });
  client.on('closed', ({ code }) => Object.assign(heard, { closedWith: code }));
  const next = ({ data, errors = [] }) => (data ? heard.messages.push(data) : heard.errors.push(...errors));
  client.subscribe({ query }, { next, error: (errors) => heard.errors.push(errors), complete() {} });
  onTestFinished(() => client.dispose().catch(() => {}));
  // Operations start in order, so once this one has answered the subscription is listening.
  await client
    .iterate({ query: '{ __typename }' })
    .next()
    .catch(() => {});
  return heard;
}
