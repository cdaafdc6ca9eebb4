import { type Kysely, sql } from 'kysely';

// A word's beginning ends in a space where it is the whole word.
const BEGINNINGS = `
create function word_beginnings(words text) returns text[] language plpgsql immutable strict as $$
begin
  return array(select left(word || ' ', letters)
    from unnest(string_to_array(trim(words), ' ')) as word, unnest(array[2, 3, 5]) as letters);
end $$;
create index on addresses using gin (word_beginnings(search_text)) with (gin_pending_list_limit = 256);
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(BEGINNINGS).execute(db);
}
