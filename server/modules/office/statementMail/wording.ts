import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import type { Mail } from '../../platform/mail/mailer.ts';
import { translate } from '../../platform/texts/texts.ts';

/** An invoice's email asks for what is owed as it is sent, which may be less than its PDF says. */
export function wordMail(
  statement: StoredStatement,
  isReminder: boolean,
  language: Language,
  payUrl: string | null,
): Omit<Mail, 'to'> {
  const { number, name, sender, currency, balance, due_on, total, first_day, last_day } = statement;
  const format = formatIn(language);
  const facts = {
    ...{ number, name, title: translate(language, `statements.kinds.${statement.kind}`) },
    period: [...new Set([first_day, last_day])].map(format.plainDate).join(' – '),
    total: format.money(total, currency),
    amount: format.money(Math.abs(balance), currency),
    day: due_on ? format.plainDate(due_on) : '',
  };
  const text = (key: string): string => translate(language, key, facts);
  const isOwed = statement.kind === 'invoice' && balance > 0;
  const paragraphs = [
    text('mail.statement.greeting'),
    text(isReminder ? 'mail.statement.reminder' : 'mail.statement.attached'),
    ...(isOwed ? [text(isReminder ? 'mail.statement.pay_now' : 'print.pay_by'), sender?.bank_details] : []),
    statement.party === 'company' && balance < 0 && text('mail.statement.in_favour'),
    payUrl && `${text('cards.pay_at')}\n${payUrl}`,
    sender?.name,
  ];
  return {
    subject: [text(isReminder ? 'mail.statement.reminder_subject' : 'mail.statement.subject'), sender?.name]
      .filter(Boolean)
      .join(' · '),
    text: paragraphs.filter(Boolean).join('\n\n'),
    sender: sender?.name ?? undefined,
    replyTo: sender?.email ?? undefined,
  };
}
