import { Readable } from 'node:stream';
import { sql } from 'kysely';
import { range } from '../../../../domain/collections/lists.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import type { StoredMail, StoredStatement } from '../../../db/tables/billing.ts';
import { MOST_CONNECTIONS, mailerOf, replyCodeOf } from '../../platform/mail/mailer.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { PDF } from '../../platform/routes/replies.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { openPayLink } from '../cards/payLink.ts';
import { pdfOf } from '../statementPdf/keptPdf.ts';
import { wordMail } from './wording.ts';

const MOST_TRIES = 3;
/** A claim lasts this long, and a mail that could not be sent waits as long for its next try. */
const CLAIM_SECONDS = 60;
const TURN_MILLISECONDS = 10_000;

async function claimDue({ db, clock }: App): Promise<StoredMail | undefined> {
  const { rows } =
    await sql<StoredMail>`update statement_mails set tries = tries + 1, due_at = ${addSeconds(clock(), CLAIM_SECONDS)}
    where id = (select id from statement_mails where state = 'waiting' and due_at <= ${clock()} order by id limit 1 for update skip locked)
    returning *`.execute(db);
  return rows[0];
}

/** Says whether the claim was still ours, and the mail in one of these states. */
async function mark(
  { db, clock }: App,
  { id, tries }: StoredMail,
  from: StoredMail['state'][],
  state: StoredMail['state'],
  cause: string | null,
): Promise<boolean> {
  const due_at = state === 'waiting' || state === 'sending' ? addSeconds(clock(), CLAIM_SECONDS) : null;
  const marked = db.updateTable('statement_mails').set({ state, cause, due_at, updated_at: clock() });
  return Boolean(
    await marked
      .where((row) => row.and({ id, tries }))
      .where('state', 'in', from)
      .returning('id')
      .executeTakeFirst(),
  );
}

/** `beforeBytes` runs once the mail server is listening. Until it has, nothing can have arrived. */
async function send(
  app: App,
  mail: StoredMail,
  statement: StoredStatement,
  beforeBytes: () => Promise<void>,
): Promise<void> {
  const language = statement.language ?? (await settingsFor(app)).language;
  const pdf = await pdfOf(app, statement.id, language);
  const mailer = await mailerOf(app);
  if (!mailer) throw conflict('no_mail');
  async function* bytes(): AsyncGenerator<Buffer> {
    await beforeBytes();
    yield pdf;
  }
  const attachment = {
    filename: `${statement.number}.pdf`,
    contentType: PDF,
    content: Readable.from(bytes()),
  };
  await mailer({
    ...wordMail(statement, mail.is_reminder, language, await openPayLink(app, statement)),
    to: mail.address,
    attachments: [attachment],
  });
}

/** A mail that may have arrived is never sent again unasked. */
function stateAfter(error: unknown, { tries }: StoredMail, hadBegun: boolean): StoredMail['state'] {
  const code = replyCodeOf(error);
  if (!code && hadBegun) return 'unsure';
  return Number(code) >= 500 || tries >= MOST_TRIES ? 'failed' : 'waiting';
}

async function attempt(app: App, mail: StoredMail): Promise<void> {
  const statement = await app.db
    .selectFrom('statements')
    .selectAll()
    .where('id', '=', mail.statement_id)
    .executeTakeFirstOrThrow();
  if (mail.is_reminder && statement.balance <= 0)
    return void (await app.db.deleteFrom('statement_mails').where('id', '=', mail.id).execute());

  let begun: Promise<boolean> | undefined;
  let isOver = false;
  async function begin(): Promise<void> {
    if (isOver) return;
    begun = mark(app, mail, ['waiting'], 'sending', null);
    if (!(await begun)) throw new Error('Another server has taken this mail');
  }
  const failure = await send(app, mail, statement, begin).then(
    () => null,
    (error: unknown) => ({ error }),
  );
  isOver = true;
  const hadBegun = Boolean(await begun?.catch(() => false));
  const state = failure ? stateAfter(failure.error, mail, hadBegun) : 'sent';
  await mark(app, mail, ['waiting', 'sending', 'unsure'], state, failure && describeFailure(failure.error));
}

export async function sendStatementMails(app: App): Promise<void> {
  const until = performance.now() + TURN_MILLISECONDS;
  const first = await claimDue(app);
  // Its server stopped while the mail server was taking it.
  await sql`update statement_mails set state = 'unsure', due_at = null where state = 'sending' and due_at <= ${app.clock()}`.execute(
    app.db,
  );
  if (!first) return;
  async function sendInTurn(claimed: StoredMail | undefined): Promise<void> {
    for (let mail = claimed; mail; mail = performance.now() < until ? await claimDue(app) : undefined)
      await attempt(app, mail);
  }
  await Promise.all([
    sendInTurn(first),
    ...range(2, MOST_CONNECTIONS).map(() => claimDue(app).then(sendInTurn)),
  ]);
}
