import { type InputArguments, type Operation, type Reply, requestOf } from '../../domain/api/calls.ts';

export type CallApi = <O extends Operation>(operation: O, ...input: InputArguments<O>) => Promise<Reply<O>>;

/** The server said no, as it does when another driver was quicker or the office changed the order. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The driver API as a phone calls it. It signs in when it has no session, and makes no new call once `stopped`. */
export function driverClient(
  serverUrl: string,
  login: { email: string; password: string },
  stopped?: AbortSignal,
): CallApi {
  let token: string | undefined;

  const send: CallApi = async (operation, ...input) => {
    const { url, ...request } = requestOf(operation, ...input);
    const response = await fetch(serverUrl + url, {
      ...request,
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    });
    if (response.ok) return response.json();
    if (response.status === 401) token = undefined;
    throw new Refusal(response.status, `${request.method} ${url}: ${await response.text()}`);
  };

  return async (operation, ...input) => {
    stopped?.throwIfAborted();
    const session = { email: login.email, password: login.password };
    token ??= (await send('POST /api/mobile/v1/sessions', { body: { session } })).app_token;
    return send(operation, ...input);
  };
}
