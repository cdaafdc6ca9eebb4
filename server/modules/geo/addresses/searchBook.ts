import { sql } from 'kysely';
import { keyedById } from '../../../../domain/collections/lists.ts';
import type { BookEntry } from '../../../../domain/geo/addressBook.ts';
import { inFull, wordsOf } from '../../../../domain/orders/placement.ts';
import type { Reading } from '../../platform/work/work.ts';
import { type AddressBookScope, BY_TRUST, inAddressBook } from './book.ts';

const MOST_WORDS = 12;
/** Of the entries that fit, only so many are ranked. The next letter narrows them. */
const MOST_RANKED = 300;
/** The lengths of the beginnings that are indexed. */
const INDEXED = [5, 3, 2];

/** A word that ends in a space must be whole. */
async function entriesWith(
  reading: Reading,
  scope: AddressBookScope,
  words: string[],
  limit: number,
): Promise<BookEntry[]> {
  const matches = words.map(
    (word) => sql`(search_text like ${`% ${word}%`} or search_text like ${`% ${inFull(word.trim())} %`})`,
  );
  const beginnings = words.flatMap((word) => {
    const letters = [...word];
    const length = INDEXED.find((each) => each <= letters.length);
    return length && inFull(word) === word ? letters.slice(0, length).join('') : [];
  });
  // In a subquery, the list cannot mislead the planner into reading every entry.
  if (beginnings.length > 0)
    matches.push(sql`word_beginnings(search_text) @> (select ${beginnings}::text[])`);
  const { rows } = await sql<BookEntry>`
    select id, source, address_line_1, postal_code, location from (
      select distinct on (house, postcode) * from (
        select * from addresses where ${inAddressBook(reading, scope)} and ${sql.join(matches, sql` and `)}
        limit ${sql.lit(MOST_RANKED)}) as fitting
      order by house, postcode, ${BY_TRUST}
    ) as found
    order by search_text like ${` ${words[0]?.trim()} %`} desc, source = 'listed', street, length(house), house, postcode
    limit ${limit}`.execute(reading.db);
  return rows;
}

/** Entries in which each typed word begins a word. Those that have the very number, and begin as the text does, come first. */
export async function searchBook(
  reading: Reading,
  scope: AddressBookScope,
  text: string,
  limit: number,
): Promise<BookEntry[]> {
  const words = wordsOf(text).slice(0, MOST_WORDS);
  if (words.length === 0) return [];
  const withWholeNumbers = words.map((word) => (/^\d+$/.test(word) ? `${word} ` : word));
  const exact = await entriesWith(reading, scope, withWholeNumbers, limit);
  if (exact.length === limit || withWholeNumbers.join() === words.join()) return exact;
  return [...keyedById([...exact, ...(await entriesWith(reading, scope, words, limit))]).values()].slice(
    0,
    limit,
  );
}
