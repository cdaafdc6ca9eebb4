import { log } from '../../../runtime/log.ts';
import { countAttempt } from '../../platform/limits/limitFailures.ts';
import { type Mailer, mailerOf } from '../../platform/mail/mailer.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';
import { passwordResetLink } from './passwordReset.ts';

async function mailLink(app: App, send: Mailer, email: string): Promise<void> {
  const account = await transact(app, null, async (work) => {
    // Held, so that no link is made for an email that is being changed.
    const found = await work.db
      .selectFrom('users')
      .select(['id', 'first_name', 'language'])
      .where((row) => row.and({ email, status: 'active' }))
      .where('archived_at', 'is', null)
      .forShare()
      .executeTakeFirst();
    return found && { ...found, link: await passwordResetLink(work, found.id) };
  });
  if (!account) return;
  const language = account.language ?? (await settingsFor(app)).language;
  await send({
    to: email,
    subject: translate(language, 'mail.recovery.subject'),
    text: translate(language, 'mail.recovery.text', { name: account.first_name, link: account.link }),
  });
}

/** The answer does not wait for the mail, so neither its words nor its timing tell which emails have accounts. */
export async function recoverPassword(app: App, email: string): Promise<{ mail_is_set_up: boolean }> {
  await countAttempt(app, { name: 'password mails', key: email, failures: 10, seconds: 3600 });
  const send = await mailerOf(app);
  if (send)
    mailLink(app, send, email).catch((error: unknown) => log.error({ err: error }, 'A password mail failed'));
  return { mail_is_set_up: send !== null };
}
