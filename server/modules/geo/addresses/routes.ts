import { sql } from 'kysely';
import * as z from 'zod';
import { city } from '../../../../domain/entities/city.ts';
import { company } from '../../../../domain/entities/company.ts';
import { id, line } from '../../../../domain/entities/fields.ts';
import type { Suggestion } from '../../../../domain/geo/addressBook.ts';
import { ADDRESS_SOURCES, suggestionReply } from '../../../../domain/geo/addressBook.ts';
import { metresBetween } from '../../../../domain/geo/points.ts';
import { joinAddress } from '../../../../domain/orders/addresses.ts';
import { keysOf, placementReply } from '../../../../domain/orders/placement.ts';
import { refuseUnseen } from '../../platform/records/readRecords.ts';
import { regionOf } from '../../platform/records/region.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { suggestFromMap } from '../gazetteer/suggest.ts';
import { NAMESAKE_METRES } from '../gazetteer/surroundings.ts';
import { loadedMapOf } from '../maps/loadedMaps.ts';
import { type AddressBookScope, inAddressBook } from './book.ts';
import { geocoderFor } from './geocoder.ts';
import { placeOne, placerFor } from './placerFor.ts';
import { searchBook } from './searchBook.ts';

const SUGGESTIONS = 8;
const SHORTEST_QUESTION = 4;

const mayBeBlank = z.string().trim().max(255).default('');
const scopeQuery = z.object({ city_id: id(), company_id: id().optional() });
/** `ask` is for a person's deliberate request. Without it the call is safe to make at every key. */
const ask = z.stringbool().default(false);

async function refuseUnseenScope(reading: Reading, { city_id, company_id }: AddressBookScope): Promise<void> {
  await refuseUnseen(reading, city, city_id);
  if (company_id) await refuseUnseen(reading, company, company_id);
}

/** The book's come first, and hide the map's of the same house. */
async function fromBookAndMap(
  reading: Reading,
  scope: AddressBookScope,
  text: string,
): Promise<Suggestion[]> {
  const inBook = await searchBook(reading, scope, text, SUGGESTIONS);
  const gazetteer = loadedMapOf(reading, scope.city_id)?.gazetteer;
  const isSame = (a: Suggestion, b: Suggestion): boolean =>
    keysOf(a).house === keysOf(b).house && metresBetween(a.location, b.location) < NAMESAKE_METRES;
  const onMap = gazetteer ? suggestFromMap(gazetteer, text, SUGGESTIONS) : [];
  return [...inBook, ...onMap.filter((each) => !inBook.some((entry) => isSame(entry, each)))].slice(
    0,
    SUGGESTIONS,
  );
}

/** The geocoder is asked only about what neither the address book nor the map has. */
async function suggest(reading: Reading, scope: AddressBookScope, text: string): Promise<Suggestion[]> {
  const own = await fromBookAndMap(reading, scope, text);
  if (own.length > 0 || text.length < SHORTEST_QUESTION) return own;
  const geocoder = await geocoderFor(reading, scope.city_id);
  const found = geocoder?.allowsTyping ? await geocoder.ask(reading, text, 1) : [];
  const byAddress = new Map(found?.map((each) => [JSON.stringify(keysOf(each)), each]));
  return [...byAddress.values()].flatMap(({ location, ...each }) =>
    location ? [{ ...each, location, source: 'geocoder' as const }] : [],
  );
}

export function addressRoutes(api: Api): void {
  const config = allow('addresses', 'read');

  api.get(
    '/addresses',
    {
      config,
      schema: { querystring: scopeQuery.extend({ q: line() }), response: { 200: z.array(suggestionReply) } },
    },
    async (request) => {
      await refuseUnseenScope(readingFor(request), request.query);
      return suggest(readingFor(request), request.query, request.query.q);
    },
  );

  const typedAddress = scopeQuery.extend({
    street: line(),
    number: mayBeBlank,
    postal_code: mayBeBlank,
    ask,
  });
  api.get(
    '/search/address',
    { config, schema: { querystring: typedAddress, response: { 200: placementReply } } },
    async (request) => {
      const [reading, { query }] = [readingFor(request), request];
      await refuseUnseenScope(reading, query);
      const { country } = await regionOf(reading, query.city_id);
      const address = {
        address_line_1: joinAddress(query, country ?? undefined),
        postal_code: query.postal_code,
      };
      return query.ask
        ? placeOne(reading, query, address)
        : (await placerFor(reading, query, [address]))(address);
    },
  );

  const editing = allow('addresses', 'edit');
  api.get(
    '/addresses/counts',
    {
      config: editing,
      schema: {
        querystring: scopeQuery,
        response: { 200: z.partialRecord(z.enum(ADDRESS_SOURCES), z.int()) },
      },
    },
    async (request) => {
      const counts = await api.app.db
        .selectFrom('addresses')
        .select(['source', sql<number>`count(distinct (house, postcode))::int`.as('count')])
        .where(inAddressBook(readingFor(request), request.query))
        .groupBy('source')
        .execute();
      return Object.fromEntries(counts.map(({ source, count }) => [source, count]));
    },
  );

  // Every company's copy goes, as a search shows only one of them.
  api.delete(
    '/addresses/:id',
    { config: editing, schema: { params: byId, response: { 200: byId } } },
    (request) =>
      act(request, async ({ db }) => {
        const { id } = request.params;
        const entry = await db
          .selectFrom('addresses')
          .select(['city_id', 'source', 'house', 'postcode'])
          .where('id', '=', id)
          .executeTakeFirst();
        if (!entry) throw notFound();
        await db
          .deleteFrom('addresses')
          .where((row) => row.and(entry))
          .execute();
        return { id };
      }),
  );
}
