import { sql } from 'kysely';
import type { Statement } from '../../../../domain/reports/statements.ts';
import { rowsLike } from '../../../db/expressions.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';
import { draftStatement, type StatementInput } from './draftStatement.ts';

const PREFIXES = { company: 'C', driver: 'D' };

/** Issuers take turns, so numbers have no gaps and no line is taken twice. `due` is the total that the issuer saw. */
export async function issueStatement(
  work: Work,
  input: StatementInput & { due?: number },
): Promise<Statement> {
  const { db } = work;
  await sql`select pg_advisory_xact_lock(hashtext('waybill statements'))`.execute(db);
  const { head, lines } = await draftStatement(work, input);
  if (lines.length === 0) throw conflict('statement_empty');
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
  const columns = sql`order_id, day, number, external_id, reference, metadata, reason, amount, seconds, is_correction`;
  await sql`insert into statement_lines (statement_id, ${columns})
    select ${statement.id}, ${columns} from ${rowsLike('statement_lines', lines)}`.execute(db);
  return statement;
}
