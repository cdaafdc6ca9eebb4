const MOST_STATEMENTS = 1000;
const MOST_PARAMETERS = 300;

/** A plan made for a table when it was small is kept no longer than this. */
export const PLAN_SECONDS = 20;

/**
 * Parsing and planning cost more than running most of our queries, so those that come again are prepared. Lists
 * and searches are not: their best plan depends on what is asked for. Gives a function that names a statement.
 */
export function statementNames(): (text: string, parameters: readonly unknown[]) => string | undefined {
  const names = new Map<string, string>();
  return (text, { length }) => {
    if (length === 0 || length > MOST_PARAMETERS) return undefined;
    const isNew = !names.has(text) && names.size < MOST_STATEMENTS && !/ (like|offset) \$/.test(text);
    if (isNew) names.set(text, `s${names.size}`);
    return names.get(text);
  };
}
