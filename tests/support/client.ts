/** Calls a server over real HTTP. Paths are under /api/v2 unless they start with /api, /graphql, /healthz or /pay. */
export function clientOf(baseUrl, token) {
  async function send(method, path, body, headers = {}) {
    const response = await fetch(
      baseUrl() + (/^\/(api|graphql|healthz|pay\/)/.test(path) ? path : `/api/v2${path}`),
      {
        method,
        body:
          typeof body === 'string' || Buffer.isBuffer(body) || body instanceof FormData
            ? body
            : JSON.stringify(body),
        headers: {
          ...(!(body instanceof FormData) && { 'content-type': 'application/json' }),
          ...(token && { authorization: `Token token=${token}` }),
          ...headers,
        },
      },
    );
    const isJson = /[/+]json/.test(response.headers.get('content-type'));
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  /** These give the reply's body, and throw on a refusal. Use `send` to look at one. */
  const succeeding = (method) => async (path, body, headers) => {
    const reply = await send(method, path, body, headers);
    if (reply.status >= 300)
      throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  };
  const get = succeeding('GET');
  return {
    token,
    send,
    get,
    post: succeeding('POST'),
    put: succeeding('PUT'),
    delete: succeeding('DELETE'),
    list: (resource, filter = {}) => get(`/${resource}?filter=${encodeURIComponent(JSON.stringify(filter))}`),
  };
}

export const idsOf = (records) => records.map(({ id }) => id);
