import type { Readable } from 'node:stream';
import { createTransport, type Transporter } from 'nodemailer';
import type { Settings } from '../../../../domain/settings/index.ts';
import { settingsFor } from '../settings/settingsFor.ts';
import type { App } from '../work/app.ts';
import type { Reading } from '../work/work.ts';
import { isMailPaused } from './pausedMail.ts';

export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** The name shown beside our address. */
  sender?: string;
  replyTo?: string;
  /** A stream is read only once the mail server is listening. */
  attachments?: { filename: string; contentType: string; content: Readable }[];
}

export type Mailer = (mail: Mail) => Promise<unknown>;

const PATIENCE_MILLISECONDS = 10_000;
/** Mail services refuse a sender who opens many at once. */
export const MOST_CONNECTIONS = 3;
const IDLE_MILLISECONDS = 1000;

const pools = new WeakMap<App, { server: string; transport: Transporter }>();

/** One for each server process. After a change of settings the old one sends what it has, and its connections lapse. */
function poolOf(
  app: App,
  { smtp_host, smtp_port, smtp_security, smtp_user, smtp_password }: Settings,
): Transporter {
  const server = JSON.stringify([smtp_host, smtp_port, smtp_security, smtp_user, smtp_password]);
  const known = pools.get(app);
  if (known?.server === server) return known.transport;
  const transport = createTransport({
    host: smtp_host ?? '',
    port: smtp_port,
    secure: smtp_security === 'tls',
    requireTLS: smtp_security === 'starttls',
    ignoreTLS: smtp_security === 'none',
    auth: smtp_user ? { user: smtp_user, pass: smtp_password ?? '' } : undefined,
    connectionTimeout: PATIENCE_MILLISECONDS,
    greetingTimeout: PATIENCE_MILLISECONDS,
    socketTimeout: PATIENCE_MILLISECONDS,
    pool: true,
    maxConnections: MOST_CONNECTIONS,
    idleTimeout: IDLE_MILLISECONDS,
    // A mail whose connection broke may have arrived, so its sender decides whether to try again.
    maxRequeues: 0,
  });
  pools.set(app, { server, transport });
  return transport;
}

const isSetUp = ({ smtp_host, mail_from }: Settings): boolean => Boolean(smtp_host && mail_from);

export const hasMail = async (reading: Pick<Reading, 'db'>): Promise<boolean> =>
  isSetUp(await settingsFor(reading));

/** SMTP's 5xx is for good, and its 4xx for now. Undefined where the server gave no answer. */
export const replyCodeOf = (error: unknown): number | undefined =>
  (error as { responseCode?: number }).responseCode;

/** Null until an admin has set up mail, and while it is paused. It waits on another server, so never use it inside a transaction. */
export async function mailerOf(app: App): Promise<Mailer | null> {
  const settings = await settingsFor(app);
  if (!isSetUp(settings) || (await isMailPaused(app.db))) return null;
  const transport = poolOf(app, settings);
  // As objects, so that a comma in an address cannot make it two.
  return ({ to, replyTo, sender = 'Waybill', ...mail }) =>
    transport.sendMail({
      ...mail,
      to: { name: '', address: to },
      from: { name: sender, address: settings.mail_from ?? '' },
      replyTo: replyTo && { name: sender, address: replyTo },
    });
}
