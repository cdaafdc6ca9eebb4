import { sql } from 'kysely';
import * as z from 'zod';
import { type City, city } from '../../../../domain/entities/city.ts';
import { currency, day, id, integer, note, optional } from '../../../../domain/entities/fields.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import type { CashHandIn } from '../../../../domain/money/cashUp.ts';
import {
  CASH_FIGURES,
  type CashRow,
  type CashUp,
  cashHandInReply,
  cashUpReply,
} from '../../../../domain/money/cashUp.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { addLocalDays, dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { fullName } from '../../../db/expressions.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { SHEET } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import type { Sheet } from '../../platform/sheets/sheet.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

/** The city's drivers who had cash that day or still hold some. Cash counts on the day of its visit, however late the phone sent it. */
async function cashUp(reading: Reading, cityId: number, wanted: string | undefined): Promise<CashUp> {
  const { time_zone: zone, currency: money } = await readRecord<City>(reading, tableSource(city), cityId);
  const today = wanted ?? localDay(reading.now, zone);
  const from = dayStart(today, zone);
  const to = addLocalDays(from, 1, zone);
  const cash = sql`from money_lines left join jobs on jobs.id = job_id
    where money_lines.kind = 'cash' and money_lines.user_id = users.id and currency = ${money}`;
  const handIns = sql`from cash_handins where user_id = users.id and currency = ${money}`;
  const { rows } = await sql<CashRow>`
    select *, handed_in - due as difference from (
      select id as user_id, ${fullName('users')} as name,
        (select coalesce(sum(cash_due), 0) from jobs join orders on orders.id = order_id
          where jobs.user_id = users.id and main and kind = 'delivery' and done_at >= ${from} and done_at < ${to} and currency = ${money}) as due,
        (select coalesce(sum(amount), 0) ${cash} and coalesce(done_at, created_at) >= ${from} and coalesce(done_at, created_at) < ${to}) as collected,
        (select coalesce(sum(amount), 0) ${handIns} and created_at >= ${from} and created_at < ${to}) as handed_in,
        (select coalesce(sum(amount), 0) ${cash}) - (select coalesce(sum(amount), 0) ${handIns}) as in_hand
      from users where user_type = 'driver' and (city_id = ${cityId} or city_id is null) and ${inScope(reading.actor, 'users')}
    ) as cash where (due, collected, handed_in, in_hand) <> (0, 0, 0, 0) order by name`.execute(reading.db);
  return { day: today, currency: money, drivers: rows };
}

function cashSheet({ day, currency, drivers }: CashUp, language: Language): Sheet {
  const headings = [
    'people.day',
    'fields.user_id',
    ...CASH_FIGURES.map((name) => `cash.${name}`),
    'fields.currency',
  ];
  const amountsOf = (row: CashRow): number[] =>
    CASH_FIGURES.map((name) => row[name] / minorUnitsPerMajor(currency));
  return {
    headings: headings.map((key) => translate(language, key)),
    batches: [drivers.map((row) => [day, row.name, ...amountsOf(row), currency])],
  };
}

/** A hand-in is never edited. A mistake is put right by another, below 0 if need be. */
const handInInput = z.object({
  amount: integer(-1_000_000_000, 1_000_000_000),
  currency: currency(),
  note: optional(note()),
});

export async function handIn(
  work: Work,
  driverId: number,
  given: z.output<typeof handInInput>,
): Promise<CashHandIn> {
  if ((await readRecord<User>(work, tableSource(user), driverId)).user_type !== 'driver')
    throw invalid({ id: 'not_a_driver' });
  const row = { ...given, user_id: driverId, receiver_name: work.actor?.name, created_at: work.now };
  return work.db.insertInto('cash_handins').values(row).returningAll().executeTakeFirstOrThrow();
}

export function cashRoutes(api: Api): void {
  const querystring = z.object({ city_id: id(), day: day().optional() });
  api.get(
    '/cash_up',
    { config: allow('cash', 'read'), schema: { querystring, response: { 200: cashUpReply } } },
    (request) => cashUp(readingFor(request), request.query.city_id, request.query.day),
  );
  api.get(
    '/cash_up/export',
    {
      config: allow('cash', 'read'),
      schema: { querystring: querystring.extend({ format: sheetFormat }), response: { 200: SHEET } },
    },
    async (request, reply) => {
      const { city_id, day, format } = request.query;
      return sendSheet(reply, 'cash', format, async () =>
        cashSheet(await cashUp(readingFor(request), city_id, day), languageOf(request)),
      );
    },
  );
  const body = z.object({ cash_handin: handInInput });
  api.post(
    '/users/:id/cash_handins',
    { config: allow('cash', 'edit'), schema: { params: byId, body, response: { 201: cashHandInReply } } },
    (request, reply) => {
      reply.code(201);
      return act(request, (work) => handIn(work, request.params.id, request.body.cash_handin));
    },
  );
}
