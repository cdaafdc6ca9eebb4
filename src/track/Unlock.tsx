import { type ReactElement, useActionState, useState } from 'react';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { THIS_ORDER } from './address.ts';
import { call } from './api.ts';

interface UnlockFailure {
  text: string;
  seconds?: number;
}

/** Gives the key, or why not. */
async function askForKey(postal_code: string): Promise<string | UnlockFailure> {
  const { response, reply } = await call('POST /track/{company_id}/{external_id}/unlock', {
    params: THIS_ORDER,
    body: { postal_code },
  });
  if (reply) return reply.key;
  if (response?.status === 429)
    return { text: 'track.unlock.wait', seconds: Number(response.headers.get('retry-after')) };
  if (response?.status === 403) return { text: 'track.closed' };
  return { text: response?.status === 422 ? 'track.unlock.wrong' : 'track.unlock.failed' };
}

export function Unlock({ onUnlock }: { onUnlock: (key: string) => void }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const [postcode, setPostcode] = useState('');
  const [failure, submit, isPending] = useActionState<UnlockFailure | null>(async () => {
    const answer = await askForKey(postcode);
    if (typeof answer !== 'string') return answer;
    onUnlock(answer);
    return null;
  }, null);

  return (
    <form className="card unlock" action={submit}>
      <h2>{translate('track.unlock.title')}</h2>
      <p className="muted">{translate('track.unlock.help')}</p>
      <label htmlFor="postcode">{translate('track.unlock.postcode')}</label>
      <input
        id="postcode"
        value={postcode}
        onChange={({ target }) => setPostcode(target.value)}
        required
        maxLength={32}
        autoComplete="postal-code"
        autoCapitalize="characters"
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
