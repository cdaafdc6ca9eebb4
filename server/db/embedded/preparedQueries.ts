import { type PGlite, parse, protocol, type Results } from '@electric-sql/pglite';
import { PLAN_SECONDS, statementNames } from '../statementNames.ts';

const { serialize } = protocol;

/**
 * `pglite.query` has no prepared statements, and takes six round trips where this takes one. With it, taking an
 * order cost 13.7 ms of CPU instead of 9.5. To measure again, call it in worker.ts and run
 * `npm run bench -- load --parts intake`.
 */
export function preparedQueries(
  pglite: PGlite,
): (text: string, values: unknown[]) => Promise<Results | undefined> {
  const nameOf = statementNames();
  const parameterTypes = new Map<string, number[]>();
  let plannedAt = performance.now();
  const exchange = (...messages: Uint8Array[]): ReturnType<PGlite['execProtocolStream']> =>
    pglite.execProtocolStream(Buffer.concat([...messages, serialize.sync()]));

  async function prepare(name: string, text: string): Promise<number[]> {
    const described = await exchange(
      serialize.parse({ name, text }),
      serialize.describe({ type: 'S', name }),
    );
    const types = parse.parseDescribeStatementResults(described);
    parameterTypes.set(name, types);
    return types;
  }

  const asText = (value: unknown, type = 0): string | null =>
    value === null || value === undefined ? null : (pglite.serializers[type] ?? String)(value);

  return async (text, values) => {
    const name = nameOf(text, values);
    if (!name) return pglite.query(text, values);
    if (performance.now() - plannedAt > PLAN_SECONDS * 1000) {
      plannedAt = performance.now();
      await pglite.exec('discard plans');
    }
    const types = parameterTypes.get(name) ?? (await prepare(name, text));
    const bind = serialize.bind({
      statement: name,
      values: values.map((value, at) => asText(value, types[at])),
    });
    const replies = await exchange(bind, serialize.describe({ type: 'P' }), serialize.execute({}));
    return parse.parseResults(replies, pglite.parsers)[0];
  };
}
