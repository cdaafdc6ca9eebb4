import { expect, test } from 'vitest';
import { apiBreaks } from '../../promises/apiFacts.ts';
import { commandBreaks, graphqlBreaks, restBreaks, unannounced } from '../../promises/breaks.ts';
import { documentedApi, documentedSchema } from '../../promises/documented.ts';

test('a lost route or field, a changed type and a newly required input are breaks, and an addition is not', () => {
  const json = (properties, required) => ({
    content: { 'application/json': { schema: { type: 'object', properties, required } } },
  });
  const [text, number] = [{ type: 'string' }, { type: 'number' }];
  const api = (takes, required, gives, url = '/a/{id}') => ({
    paths: { [url]: { post: { requestBody: json(takes, required), responses: { 200: json(gives) } } } },
  });
  const released = api({ note: text }, [], { id: number });
  const breaksOf = (...changed) => apiBreaks(released, api(...changed));
  expect(breaksOf({ note: text, more: text }, [], { id: number, more: text }, '/a/{key}')).toEqual([]);
  expect(breaksOf({ note: text }, [], { id: number }, '/b')).toContain('No longer: POST /a/{}');
  expect(breaksOf({}, [], { id: number })).toContain('No longer: POST /a/{} takes body.note');
  expect(breaksOf({ note: text }, [], { id: text })).toEqual([
    'No longer: POST /a/{} gives reply.id as number',
  ]);
  expect(breaksOf({ note: text }, ['note'], { id: number })).toEqual([
    'Now required: POST /a/{} takes body.note',
  ]);
});

const taking = (...names) => {
  const properties = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
  return {
    put: {
      requestBody: { content: { 'application/json': { schema: { type: 'object', properties } } } },
      responses: {},
    },
  };
};
const BREAKS = [
  ...restBreaks(
    { paths: { '/a/{id}': taking('note', 'tip'), '/b': taking('x') } },
    { paths: { '/a/{id}': taking('tip') } },
  ),
  ...graphqlBreaks('type Query { a: Int, b: Int }', 'type Query { a: Int }'),
  ...commandBreaks(['waybill plan ARGUMENT', 'waybill plan --seed VALUE'], ['waybill plan ARGUMENT']),
];
const ENTRIES = [
  '`PUT /a/{id}` no longer takes `note`.',
  '`PUT /b` is gone.',
  '`Query.b` is gone.',
  '`waybill plan --seed` is gone.',
].map((what) => `- ${what}\n  Upgrade: leave it out.\n`);
const left = (changelog) => unannounced(BREAKS, 'r2', `# Changelog\n\n${changelog}`);

test('a break passes only with an entry of its own', () => {
  expect(left(`## Since r2\n\n${ENTRIES.join('')}`)).toEqual([]);
  const without = (entry) => left(`## Since r2\n\n${ENTRIES.filter((each) => each !== entry).join('')}`)[0];
  expect(ENTRIES.map(without)).toEqual([
    'No longer: PUT /a/{} takes body.note',
    'No longer: PUT /b',
    'Query.b was removed.',
    'No longer: waybill plan --seed VALUE',
  ]);
});

test.each([
  ['has no upgrade step', '## Since r2\n- `PUT /a/{id}` no longer takes `note`.'],
  ['has an empty one', '## Since r2\n- `PUT /a/{id}` no longer takes `note`. Upgrade: \n'],
  ['names only the route', '## Since r2\n- `PUT /a/{id}` has changed. Upgrade: see to it.'],
  ['names it only as the way out', '## Since r2\n- `PUT /c` is gone. Upgrade: send `note` to `PUT /a/{id}`.'],
  ['is older than the release', `## Since r2\n\n## Since r1\n${ENTRIES[0]}`],
])('an entry that %s excuses nothing', (_, changelog) => {
  expect(left(changelog)).toHaveLength(BREAKS.length);
});

test('an entry under a later release also answers for the earlier ones', () => {
  expect(left(`## Since r3\n${ENTRIES.join('')}\n## Since r2\n`)).toEqual([]);
});

test('only what a page of the docs shows as code is recorded', () => {
  const pages = [
    '`PUT /orders/{id}/cancel`, `reject`. Undo is a button.',
    '`undo`, and ```\n{ moved { id } }\n```',
  ];
  const urls = ['orders/{id}/cancel', 'orders/{id}/reject', 'orders/export', 'orders/{id}/undo', 'board'];
  const paths = Object.fromEntries(urls.map((url) => [`/api/v2/${url}`, {}]));
  expect(Object.keys(documentedApi({ paths }, pages).paths)).toEqual(Object.keys(paths).slice(0, 3));
  const schema = documentedSchema(
    'type Query { moved: A, hidden: B } type A { id: Int, lat: Int } type B { id: Int }',
    pages,
  );
  expect(schema.match(/\w+(?=:)/g)).toEqual(['moved', 'id', 'lat']);
});
