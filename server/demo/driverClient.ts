export type CallApi = <T>(method: 'GET' | 'POST', path: string, body?: object) => Promise<T>;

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

  const send: CallApi = async <T>(method: string, path: string, body?: object) => {
    const response = await fetch(`${serverUrl}/api/mobile/v1${path}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    });
    if (response.ok) return (await response.json()) as T;
    if (response.status === 401) token = undefined;
    throw new Refusal(response.status, `${method} ${path}: ${await response.text()}`);
  };

  return async (method, path, body) => {
    stopped?.throwIfAborted();
    const session = { email: login.email, password: login.password };
    token ??= (await send<{ app_token: string }>('POST', '/sessions', { session })).app_token;
    return send(method, path, body);
  };
}
