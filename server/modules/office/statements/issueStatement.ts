import type { Statement, StatementHead } from '../../../../domain/billing/statements.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { setPricesRight } from '../../booking/pricing/setPricesRight.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { lockBooks } from '../payments/books.ts';
import { enterStatement } from '../payments/enterStatement.ts';
import { mailIfPossible } from '../statementMail/queueMail.ts';
import type { StatementDraft } from './draftStatement.ts';
import { draftStatement, withCashHeld } from './draftStatement.ts';
import { storeStatement } from './storeStatement.ts';
import type { StatementInput } from './terms.ts';
import { holderColumn } from './terms.ts';

/** `due` is the total that the issuer saw. */
type Issuing = StatementInput & { due?: number; email?: boolean; issuer_name: string | null };
/** `after` is the party's newest statement when the draft was begun. */
export type Prepared = StatementDraft & { after: number | undefined };

async function newestOf({ db }: Reading, { party, party_id }: StatementInput): Promise<number | undefined> {
  const theirs = db.selectFrom('statements').select('id').where(holderColumn(party), '=', party_id);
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

/** The draft as it stands, with the books locked until the transaction ends, so that no line is taken twice. */
export async function currentDraft(
  work: Work,
  input: StatementInput,
  prepared: Prepared,
): Promise<StatementDraft> {
  await lockBooks(work);
  if ((await newestOf(work, input)) !== prepared.after) return draftStatement(work, input);
  return { ...prepared, head: await withCashHeld(work, prepared) };
}

/** A company's is a credit note when its corrections outweigh its new jobs. */
const kindOf = ({ party, total }: StatementHead): Statement['kind'] =>
  party === 'driver' ? 'payslip' : total < 0 ? 'credit_note' : 'invoice';

/** `draft` is from `currentDraft`. Gives the statement's id. */
export async function issueStatement(work: Work, input: Issuing, draft: StatementDraft): Promise<number> {
  const { head, recipient, lines, handInIds, estimatedIds } = draft;
  if (lines.length === 0) throw conflict('statement_empty');
  if (estimatedIds.length > 0) throw conflict('statement_awaits_roads', { count: estimatedIds.length });
  if (input.due !== undefined && input.due !== head.due) throw conflict('statement_changed');

  const particulars = { kind: kindOf(head), issuer_name: input.issuer_name, termsDays: recipient.termsDays };
  const statement = await storeStatement(work, head, lines, particulars);
  await work.db
    .updateTable('cash_handins')
    .set({ statement_id: statement.id })
    .where(isAnyOf('id', handInIds))
    .execute();
  await enterStatement(work, statement, recipient.paysOutCash);
  if (input.email) await mailIfPossible(work, statement);
  return statement.id;
}
