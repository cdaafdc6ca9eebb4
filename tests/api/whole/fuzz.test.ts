import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useEndpoint } from '../../support/endpoint.ts';
import { MOBILE } from '../../support/firm.ts';
import { HIGHEST_ID, requestsFor } from '../../support/fuzz.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const seed = Number(process.env.FUZZ_SEED ?? 1);
const numRuns = Number(process.env.FUZZ_RUNS ?? 8);
const SIGNS_OUT = /^DELETE .*sessions(\/any)?$/;

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value ?? null)).toWellFormed();

function addressOf(template, { path, query }) {
  const search = new URLSearchParams(
    Object.entries(query ?? {}).map(([name, value]) => [name, asText(value)]),
  );
  return `${template.replace(/\{(.+?)\}/g, (_, name) => encodeURIComponent(asText(path?.[name])))}?${search}`;
}

/** The callers' own ids are out of the fuzzer's reach, so that it cannot lock them out. */
async function busyFirm() {
  const firms = [];
  for (let id = 1; id <= HIGHEST_ID; id++) firms.push(await server.firm({ place: { warehouse: id === 2 } }));
  const [firm] = firms;
  for (let id = 2; id <= HIGHEST_ID; id++) await firm.driver();
  const [admin, driver] = [await firm.staff('admin'), await firm.driver()];
  for (const status of ['delivery_done', 'delivery_arrived', 'order_arrived'])
    await firm.orderAt(status, driver);
  await firm.order({ assign_policy: 'manual' });
  return { admin, driver };
}

test('no request made from a route’s schema, whole or spoiled, answers 500', {
  timeout: numRuns * 20_000,
}, async () => {
  const { admin, driver } = await busyFirm();
  const { port } = await useEndpoint();
  // Whatever the server is told to call is this test's own. A plan gets the least time.
  const own = `http://127.0.0.1:${port}/`;
  const fixed = { middleware_url: own, middleware_port: port, endpoint: own, seconds: 1 };
  const { paths } = await admin.get('/api/openapi.json');
  const routes = Object.entries(paths)
    .flatMap(([url, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        url,
        method: method.toUpperCase(),
        operation,
      })),
    )
    .filter(({ method, url }) => url.startsWith('/api/') && !SIGNS_OUT.test(`${method} ${url}`));
  const turnOf = ({ method }) => ['POST', 'PUT', 'PATCH', 'GET', 'DELETE'].indexOf(method);

  const failures = [];
  const statuses = [];
  for (const [turn, { url, method, operation }] of routes
    .toSorted((a, b) => turnOf(a) - turnOf(b))
    .entries()) {
    for (const request of fc.sample(requestsFor(operation, fixed), {
      seed: seed * 1000 + turn,
      numRuns,
      unbiased: true,
    })) {
      const body = method === 'GET' ? undefined : JSON.stringify(request.body);
      const { status } = await (url.startsWith(MOBILE) ? driver : admin).send(
        method,
        addressOf(url, request),
        body,
      );
      statuses.push(status);
      if (status >= 500) failures.push(`${method} ${addressOf(url, request)} ${body}`.slice(0, 900));
    }
  }
  await server.pass(60);
  expect(failures).toEqual([]);
  expect(routes.length).toBeGreaterThan(250);
  // Refusals alone would show nothing of the commands behind the shapes.
  expect(statuses.filter((status) => status < 300).length).toBeGreaterThan(statuses.length / 5);
});
