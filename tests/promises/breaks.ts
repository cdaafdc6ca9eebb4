// A break is `{ text, names }`: what went wrong, and what CHANGELOG.md must name for it to be deliberate.
import { buildSchema, findBreakingChanges } from 'graphql';
import { apiBreaks } from './apiFacts.ts';

/** A lost route is one break, and not also one for each of its fields. */
export function restBreaks(released, current) {
  const all = apiBreaks(released, current).map((text) => {
    const [, route, field] = /: (\S+ \S+)(?: \w+ (\S+))?/.exec(text);
    return { text, names: field ? [route, field.match(/\w+/g).at(-1)] : [route] };
  });
  const lostRoutes = all.filter(({ names }) => names.length === 1).map(({ names }) => names[0]);
  return all.filter(({ names: [route, field] }) => !field || !lostRoutes.includes(route));
}

export const graphqlBreaks = (released, current) =>
  findBreakingChanges(buildSchema(released), buildSchema(current)).map(({ description }) => ({
    text: description,
    names: [
      /\w+\.\w+/.exec(description)?.[0] ?? /\w+(?= (was|changed))/.exec(description)?.[0] ?? description,
    ],
  }));

export const commandBreaks = (released, current) =>
  released
    .filter((line) => !current.includes(line))
    .map((line) => ({ text: `No longer: ${line}`, names: [line.replace(/ (ARGUMENT|VALUE)/g, '')] }));

/** What each entry since `release` names before its upgrade step. The newest section is first. */
function namedSince(release, changelog) {
  const sections = changelog.split(/^## /m).slice(1);
  const since = sections.slice(0, sections.findIndex((text) => text.startsWith(`Since ${release}\n`)) + 1);
  return since
    .flatMap((section) => section.split(/^- /m).slice(1))
    .map((entry) => /^(.*?)Upgrade:\s+\S/s.exec(entry)?.[1] ?? '')
    .map((what) => [...what.matchAll(/`([^`]+)`/g)].map(([, name]) => name.replace(/\{\w+\}/g, '{}')));
}

/** The breaks that no entry names with its upgrade step. */
export function unannounced(breaks, release, changelog) {
  const entries = namedSince(release, changelog);
  return breaks
    .filter(({ names }) => !entries.some((named) => names.every((name) => named.includes(name))))
    .map(({ text }) => text);
}
