import { useState } from 'react';
import { API_PATH } from './address.ts';

export const keyedUrl = (path: string): string =>
  `${API_PATH}/${path}?${new URLSearchParams({ key: new URLSearchParams(location.search).get('key') ?? '' })}`;

/** Saves what a customer has entered or chosen. The page shows its effect when the stream brings it. */
export function useSaving(path: string): {
  send: (body: object) => Promise<void>;
  state: 'idle' | 'sending' | 'saved' | 'failed';
} {
  const [state, setState] = useState<ReturnType<typeof useSaving>['state']>('idle');
  async function send(body: object): Promise<void> {
    setState('sending');
    const response = await fetch(keyedUrl(path), { method: 'PUT', body: JSON.stringify(body) }).catch(
      () => undefined,
    );
    setState(response?.ok ? 'saved' : 'failed');
  }
  return { send, state };
}
