import { type ReactElement, useActionState, useState } from 'react';
import { call } from '../ui/call.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { THIS_ORDER } from './address.ts';

interface UnlockFailure {
  text: string;
  seconds?: number;
}

/** Someone may type their whole number. What is neither, such as a postcode, is not sent, and so costs no try. */
function readContact(typed: string): { email: string } | { phone_digits: string } | undefined {
  const text = typed.normalize('NFKC').trim();
  if (text.includes('@')) return { email: text };
  const digits = text.replace(/[\s()+./-]/g, '');
  return /^\d{4,}$/.test(digits) ? { phone_digits: digits.slice(-4) } : undefined;
}

/** Gives the key, or why not. */
async function askForKey(typed: string): Promise<string | UnlockFailure> {
  const body = readContact(typed);
  if (!body) return { text: 'track.unlock.neither' };
  const { response, reply } = await call('POST /track/{company_id}/{external_id}/unlock', {
    params: THIS_ORDER,
    body,
  });
  if (reply) return reply.key;
  if (response?.status === 429 && (await response.json().catch(() => ({}))).code === 'no_match')
    return { text: 'errors.no_match' };
  if (response?.status === 429)
    return { text: 'track.unlock.wait', seconds: Number(response.headers.get('retry-after')) };
  if (response?.status === 403) return { text: 'track.closed' };
  return { text: response?.status === 422 ? 'track.unlock.wrong' : 'track.unlock.failed' };
}

export function Unlock({ onUnlock }: { onUnlock: (key: string) => void }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const [contact, setContact] = useState('');
  const [failure, submit, isPending] = useActionState<UnlockFailure | null>(async () => {
    const answer = await askForKey(contact);
    if (typeof answer !== 'string') return answer;
    onUnlock(answer);
    return null;
  }, null);

  return (
    <form className="card unlock" action={submit}>
      <h2>{translate('track.unlock.title')}</h2>
      <p className="muted">{translate('track.unlock.help')}</p>
      <label htmlFor="contact">{translate('track.unlock.contact')}</label>
      <input
        id="contact"
        value={contact}
        onChange={({ target }) => setContact(target.value)}
        required
        maxLength={255}
        autoComplete="email"
        inputMode="email"
        autoCapitalize="none"
        spellCheck={false}
        aria-invalid={failure !== null}
      />
      {failure && (
        <p role="alert">{translate(failure.text, { time: format.duration(failure.seconds ?? 0) })}</p>
      )}
      <button className="button" type="submit" disabled={isPending}>
        {translate('track.unlock.submit')}
      </button>
    </form>
  );
}
