import { sql } from 'kysely';

/** What a call may write to though it is refused or repeated. */
const BOOKKEEPING = /^(kysely|sessions|idempotency_keys|rate_limits)/;

/**
 * Gives a function that sums up all that has been written since, as a number for each table: under an order's id
 * for its rows, and under `firm` for the rest. It tells only whether something changed. What it is, the API says.
 */
export async function watchStore(db) {
  const { rows: tables } =
    await sql`select table_name as name, bool_or(column_name = 'order_id') as is_of_order
    from information_schema.columns where table_schema = 'public' group by 1`.execute(db);
  const { rows: since } = await sql`select txid_current()::text as id`.execute(db);
  const marksIn = ({ name, is_of_order }) => {
    const order = name === 'orders' ? 'id' : is_of_order ? 'order_id' : 'null';
    return `select coalesce(${order}::text, 'firm') as owner, '${name}' as name, hashtext(each::text) as mark
      from "${name}" as each where xmin::text::int8 > ${since[0].id}`;
  };
  const all = tables.filter(({ name }) => !BOOKKEEPING.test(name)).map(marksIn);
  const query = sql.raw(
    `select owner, name, sum(mark)::text as mark from (${all.join(' union all ')}) as marks group by 1, 2 order by 1, 2`,
  );
  return async () => {
    const marks = {};
    for (const { owner, name, mark } of (await query.execute(db)).rows)
      marks[owner] = { ...marks[owner], [name]: mark };
    return marks;
  };
}
