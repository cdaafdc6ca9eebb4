import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import type { Language } from '../../../../domain/text/languages.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { log } from '../../../runtime/log.ts';
import { readUpload } from '../../platform/uploads/readUpload.ts';
import { saveUpload } from '../../platform/uploads/saveUpload.ts';
import type { App } from '../../platform/work/app.ts';
import type { Work } from '../../platform/work/work.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { payLink } from '../cards/payLink.ts';
import { allLinesIn } from '../statements/storedLines.ts';
import { statementPdf } from './statementPdf.ts';

/** A turn of the duty ends after this long, so that a server that is stopping does not wait for a whole run. */
const TURN_MILLISECONDS = 5000;

/** Those that nobody waits for are drawn one at a time, so that requests get their turns between the slices of only one. */
const unattended = pLimit(1);

async function draw(
  app: App,
  statement: StoredStatement,
  language: Language,
  signal?: AbortSignal,
): Promise<Buffer> {
  const { db } = app;
  const { logo_id, credited_id } = statement;
  const logo = logo_id
    ? await db.selectFrom('firm_logos').selectAll().where('id', '=', logo_id).executeTakeFirst()
    : undefined;
  const credited = credited_id
    ? await db
        .selectFrom('statements')
        .select(['number', 'issued_on'])
        .where('id', '=', credited_id)
        .executeTakeFirst()
    : undefined;
  const lines = await allLinesIn(reading(app, null), statement);
  const payUrl = statement.prints_pay_link ? payLink(app.publicUrl, statement) : null;
  return statementPdf(
    { ...statement, credited, payUrl, logo: logo && (await readUpload(app, logo)) },
    lines,
    language,
    signal,
  );
}

async function keptPdf(app: App, id: number): Promise<Buffer | undefined> {
  const kept = await app.db
    .selectFrom('statement_files')
    .selectAll()
    .where('statement_id', '=', id)
    .executeTakeFirst();
  return kept && readUpload(app, kept);
}

/** Says whether these are the bytes that were kept. Another server may have printed it meanwhile. */
function keep(app: App, id: number, bytes: Buffer): Promise<boolean> {
  return saveUpload(app, bytes, (upload) =>
    transact(app, null, async (work) => {
      const awaited = work.db
        .updateTable('statements')
        .set({ awaits_print: false })
        .where('id', '=', id)
        .where('awaits_print', '=', true);
      if (!(await awaited.returning('id').executeTakeFirst())) return false;
      await work.db
        .insertInto('statement_files')
        .values({ statement_id: id, ...(await upload(work)) })
        .execute();
      return true;
    }),
  );
}

/**
 * The first print is kept, so that no later change of layout or wording touches it. A statement from before invoices,
 * and one whose file was lost, is drawn afresh each time. Only the first of those goes by `readerLanguage`.
 */
export async function pdfOf(
  app: App,
  id: number,
  readerLanguage: Language,
  signal?: AbortSignal,
): Promise<Buffer> {
  const statement = await app.db
    .selectFrom('statements')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const kept = !statement.awaits_print && (await keptPdf(app, id));
  if (kept) return kept;
  const language = statement.language ?? readerLanguage;
  const drawn = await (signal
    ? draw(app, statement, language, signal)
    : unattended(draw, app, statement, language));
  return !statement.awaits_print || (await keep(app, id, drawn))
    ? drawn
    : ((await keptPdf(app, id)) ?? drawn);
}

/** Those with an email waiting are left to the mail, which prints as it goes. */
export async function printStatements(app: App): Promise<void> {
  const until = performance.now() + TURN_MILLISECONDS;
  const hasNoMail = sql<boolean>`id not in (select statement_id from statement_mails where state = 'waiting' and tries <= 1)`;
  for (const { id } of await app.db
    .selectFrom('statements')
    .select('id')
    .where('awaits_print', '=', true)
    .where(hasNoMail)
    .orderBy('id')
    .execute()) {
    await pdfOf(app, id, 'en').catch((err: unknown) =>
      log.error({ err, id }, 'A statement could not be printed'),
    );
    if (performance.now() > until) return;
  }
}

/** After a person's name was struck from them, these are printed again without it. */
export async function printAgain({ db }: Work, statements: RawBuilder<unknown>): Promise<void> {
  await sql`delete from statement_files where statement_id in (${statements})`.execute(db);
  await sql`update statements set awaits_print = true where kind <> 'statement' and id in (${statements})`.execute(
    db,
  );
}
