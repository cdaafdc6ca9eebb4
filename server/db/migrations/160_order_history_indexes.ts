import { type Kysely, sql } from 'kysely';

// On ended orders only, so that a live order's many changes touch none of them.
const INDEXES = `
create extension if not exists pg_trgm;
create index on orders using gin (search_text gin_trgm_ops) with (gin_pending_list_limit = 256) where not live;
create index on orders (deadline_at, id) where not live;
create index on orders (company_id, deadline_at, id) where not live;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(INDEXES).execute(db);
}
