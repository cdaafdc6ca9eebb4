import { type Kysely, sql } from 'kysely';

// With `archived_at` in the index, a company's history is counted without reading its rows.
// A finer histogram lets the planner tell a common name from a rare one.
const CHANGES = `
drop index orders_company_id_deadline_at_id_idx;
create index on orders (company_id, deadline_at, id) include (archived_at) where not live;
alter table orders alter search_text set statistics 1000;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
