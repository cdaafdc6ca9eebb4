// Only what the user docs show is promised. They abbreviate, so where in doubt a thing counts as shown.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, GraphQLObjectType, GraphQLSchema, printSchema } from 'graphql';

const FOR_CONTRIBUTORS = ['architecture.md', 'performance.md'];
/** The docs give these once, for every kind of record. */
const GENERIC = ['any', 'export', 'history'];

export const userDocsOf = (checkout) =>
  readdirSync(join(checkout, 'docs'))
    .filter((name) => name.endsWith('.md') && !FOR_CONTRIBUTORS.includes(name))
    .map((name) => join('docs', name))
    .concat('README.md')
    .map((path) => readFileSync(join(checkout, path), 'utf8'));

function shows(pages, words) {
  return pages.some((page) => {
    const code = page.match(/```.*?```|`[^`]+`/gs)?.join(' ') ?? '';
    return words.every((word) => new RegExp(`\\b${word}\\b`).test(code));
  });
}

/** A route is shown, with all its fields, when one page has each word of its path as code. */
export function documentedApi(document, pages) {
  const wordsOf = (url) =>
    url
      .replace(/^\/api(\/v2|\/mobile\/v1)?/, '')
      .split('/')
      .filter((word) => /^\w/.test(word) && !GENERIC.includes(word));
  const paths = Object.entries(document.paths).filter(([url]) => shows(pages, wordsOf(url)));
  return { ...document, paths: Object.fromEntries(paths) };
}

/** The queries and subscriptions that a page names, with every type that they reach. */
export function documentedSchema(text, pages) {
  const schema = buildSchema(text);
  function shownOf(root) {
    const config = root?.toConfig();
    const fields = Object.entries(config?.fields ?? {}).filter(([name]) => shows(pages, [name]));
    return fields.length > 0
      ? new GraphQLObjectType({ ...config, fields: Object.fromEntries(fields) })
      : null;
  }
  return printSchema(
    new GraphQLSchema({
      query: shownOf(schema.getQueryType()),
      subscription: shownOf(schema.getSubscriptionType()),
    }),
  );
}
