import { createTransport } from 'nodemailer';
import { settingsFor } from '../settings/settingsFor.ts';
import type { App } from '../work/app.ts';

export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** The name shown beside our address. */
  sender?: string;
}

export type Mailer = (mail: Mail) => Promise<unknown>;

const PATIENCE_MILLISECONDS = 10_000;

/** Null until an admin has set up mail. It waits on another server, so never use it inside a transaction. */
export async function mailerOf(app: App): Promise<Mailer | null> {
  const { smtp_host, smtp_port, smtp_security, smtp_user, smtp_password, mail_from } = await settingsFor(app);
  if (!smtp_host || !mail_from) return null;
  const transport = createTransport({
    host: smtp_host,
    port: smtp_port,
    secure: smtp_security === 'tls',
    requireTLS: smtp_security === 'starttls',
    ignoreTLS: smtp_security === 'none',
    auth: smtp_user ? { user: smtp_user, pass: smtp_password ?? '' } : undefined,
    connectionTimeout: PATIENCE_MILLISECONDS,
    greetingTimeout: PATIENCE_MILLISECONDS,
    socketTimeout: PATIENCE_MILLISECONDS,
  });
  // As objects, so that a comma in an address cannot make it two.
  return ({ to, sender = 'Waybill', ...mail }) =>
    transport.sendMail({
      ...mail,
      to: { name: '', address: to },
      from: { name: sender, address: mail_from },
    });
}
