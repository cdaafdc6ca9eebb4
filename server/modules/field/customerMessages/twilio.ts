import type { Settings } from '../../../../domain/settings/index.ts';

const PATIENCE_MILLISECONDS = 10_000;
/** News of a delivery is no use after this, and Twilio would otherwise keep trying for ten hours. */
const VALID_SECONDS = 1800;
const LONGEST_TEXT = 1600;

/** A failure that trying again would only repeat. */
export class Undeliverable extends Error {}

export async function sendSms(
  { twilio_url, twilio_account_sid: sid, twilio_auth_token, twilio_from }: Settings,
  to: string,
  text: string,
): Promise<void> {
  if (!sid || !twilio_auth_token || !twilio_from) throw new Undeliverable('SMS is not set up');
  const response = await fetch(
    new URL(`/2010-04-01/Accounts/${encodeURIComponent(sid)}/Messages.json`, twilio_url),
    {
      method: 'POST',
      headers: { authorization: `Basic ${Buffer.from(`${sid}:${twilio_auth_token}`).toString('base64')}` },
      body: new URLSearchParams({
        To: to,
        [/^MG[0-9a-f]{32}$/.test(twilio_from) ? 'MessagingServiceSid' : 'From']: twilio_from,
        Body: text.slice(0, LONGEST_TEXT),
        ValidityPeriod: String(VALID_SECONDS),
      }),
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    },
  );
  const reply = (await response.json().catch(() => ({}))) as { message?: string };
  if (response.ok) return;
  const cause = reply.message ?? `HTTP ${response.status}`;
  throw response.status === 429 || response.status >= 500 ? new Error(cause) : new Undeliverable(cause);
}
