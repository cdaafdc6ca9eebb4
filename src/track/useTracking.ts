import { useEffect, useState } from 'react';
import { urlOf } from '../../domain/api/calls.ts';
import type { Tracking } from '../../domain/field/tracking.ts';
import { call } from '../ui/call.ts';
import { THIS_ORDER } from './address.ts';

interface Followed {
  tracking?: Tracking;
  line: 'connecting' | 'live' | 'lost' | 'no_such_order' | 'held_back';
}

const RETRY_MILLISECONDS = 5000;

/** The order as it changes. The stream is let go while the page is hidden, which spares a phone's battery. */
export function useTracking(key: string | undefined): Followed {
  const [followed, setFollowed] = useState<Followed>({ line: 'connecting' });

  useEffect(() => {
    const input = { params: THIS_ORDER, query: { key } };
    let source: EventSource | undefined;
    let retry: number | undefined;

    function disconnect(): void {
      source?.close();
      source = undefined;
      clearTimeout(retry);
    }

    /** A browser reconnects by itself after a break, but not after a refusal, and does not say which refusal. */
    async function recover(failed: EventSource): Promise<void> {
      const { response, reply: tracking } = await call('GET /track/{company_id}/{external_id}', input);
      if (source !== failed) return;
      if (response?.status === 404) return setFollowed({ line: 'no_such_order' });
      if (response?.status === 429) {
        retry = window.setTimeout(connect, Number(response.headers.get('retry-after')) * 1000);
        return setFollowed({ line: 'held_back' });
      }
      setFollowed((last) => ({ tracking: tracking ?? last.tracking, line: 'lost' }));
      retry = window.setTimeout(connect, RETRY_MILLISECONDS);
    }

    function connect(): void {
      disconnect();
      const opened = new EventSource(urlOf('GET /track/{company_id}/{external_id}/live', input));
      opened.onmessage = ({ data }) => setFollowed({ tracking: JSON.parse(data), line: 'live' });
      opened.onerror = () =>
        opened.readyState === EventSource.CLOSED
          ? recover(opened)
          : setFollowed((last) => ({ ...last, line: 'lost' }));
      source = opened;
    }

    const followVisibility = (): void => (document.hidden ? disconnect() : connect());
    document.addEventListener('visibilitychange', followVisibility);
    connect();
    return () => {
      document.removeEventListener('visibilitychange', followVisibility);
      disconnect();
    };
  }, [key]);

  return followed;
}
