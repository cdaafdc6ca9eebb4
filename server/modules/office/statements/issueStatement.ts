import { sql } from 'kysely';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import type { Statement } from '../../../../domain/reports/statements.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import { setPricesRight } from '../../booking/pricing/setPricesRight.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { StatementDraft } from './draftStatement.ts';
import { draftStatement, type StatementInput } from './draftStatement.ts';

const LINES_A_QUERY = 5000;
const PREFIXES = { company: 'C', driver: 'D' };

type Issuing = StatementInput & { due?: number };
/** `after` is the party's newest statement when the draft was begun. */
type Prepared = StatementDraft & { after: number | undefined };

async function newestOf({ db }: Reading, { party, party_id }: StatementInput): Promise<number | undefined> {
  const theirs = db
    .selectFrom('statements')
    .select('id')
    .where(party === 'company' ? 'company_id' : 'user_id', '=', party_id);
  return (await theirs.orderBy('id', 'desc').limit(1).executeTakeFirst())?.id;
}

/** The draft, once those of its prices that were made on the estimate have been set right, as far as they can be. */
export async function draftByRoad(
  app: App,
  reading: Reading,
  input: StatementInput,
): Promise<StatementDraft> {
  const draft = await draftStatement(reading, input);
  if (draft.estimatedIds.length === 0) return draft;
  while ((await setPricesRight(app, isAnyOf('id', draft.estimatedIds))) > 0);
  return draftStatement(reading, input);
}

/** Most of the work, which so holds no transaction open. What changes afterwards is the next statement's correction. */
export async function prepareStatement(app: App, reading: Reading, input: StatementInput): Promise<Prepared> {
  const after = await newestOf(reading, input);
  return { ...(await draftByRoad(app, reading, input)), after };
}

/** Issuers take turns, so numbers have no gaps and no line is taken twice. `due` is the total that the issuer saw. */
export async function issueStatement(work: Work, input: Issuing, prepared: Prepared): Promise<Statement> {
  const { db } = work;
  await sql`select pg_advisory_xact_lock(hashtext('waybill statements'))`.execute(db);
  const isCurrent = (await newestOf(work, input)) === prepared.after;
  const { head, lines, handInIds, estimatedIds } = isCurrent ? prepared : await draftStatement(work, input);
  if (lines.length === 0) throw conflict('statement_empty');
  if (estimatedIds.length > 0) throw conflict('statement_awaits_roads', { count: estimatedIds.length });
  if (input.due !== undefined && input.due !== head.due) throw conflict('statement_changed');

  const { issued } = await db
    .selectFrom('statements')
    .select(sql<number>`count(*)`.as('issued'))
    .where('party', '=', head.party)
    .executeTakeFirstOrThrow();
  const number = `${PREFIXES[head.party]}-${String(issued + 1).padStart(6, '0')}`;
  const letterhead = (await settingsFor(work, { city_id: head.city_id })).statement_letterhead || null;
  const statement = await db
    .insertInto('statements')
    .values({ ...head, number, letterhead, issuer_name: work.actor?.name, created_at: work.now })
    .returningAll()
    .executeTakeFirstOrThrow();
  for (const some of chunksOf(lines, LINES_A_QUERY))
    await sql`insert into statement_lines
        (statement_id, order_id, day, reason, amount, seconds, is_correction, number, external_id, reference, metadata)
      select ${statement.id}, order_id, line.day, reason, amount, seconds, is_correction, named.*
      from ${rowsLike('statement_lines', some)} with ordinality as line left join lateral
        (select number, external_id, reference, metadata from orders where id = line.order_id limit 1) as named on true
      order by ordinality`.execute(db);
  await db
    .updateTable('cash_handins')
    .set({ statement_id: statement.id })
    .where(isAnyOf('id', handInIds))
    .execute();
  return statement;
}
