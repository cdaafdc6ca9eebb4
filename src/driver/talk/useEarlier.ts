import { useEffect, useState } from 'react';
import type { MessagePage, Talk } from '../../../domain/field/talkReplies.ts';
import { call } from '../state/api.ts';
import { usePhone } from '../state/phone.ts';

async function fetchPages(before: number | undefined, count: number): Promise<MessagePage> {
  const page = await call('GET /api/mobile/v1/messages', { query: { before } });
  if (count === 1 || !page.has_earlier) return page;
  const earlier = await fetchPages(page.messages[0]?.id, count - 1);
  return { ...earlier, messages: [...earlier.messages, ...page.messages] };
}

/** The messages before those that the day holds. They need a signal, and come unasked only if some are unread. */
export function useEarlier({
  messages,
  has_earlier,
  unread_ids,
}: Talk): MessagePage & { showMore: () => void } {
  const { isOnline } = usePhone();
  const firstId = messages.find(({ id }) => id > 0)?.id;
  const [pages, setPages] = useState(0);
  const [fetched, setFetched] = useState<MessagePage>();
  if (pages === 0 && unread_ids.some((id) => id < (firstId ?? 0))) setPages(1);
  useEffect(() => {
    if (pages === 0 || !isOnline) return;
    let isWanted = true;
    // The button stays, to be pressed again.
    fetchPages(firstId, pages).then(
      (page) => isWanted && setFetched(page),
      () => undefined,
    );
    return () => {
      isWanted = false;
    };
  }, [firstId, pages, isOnline]);
  return {
    messages: fetched?.messages.filter(({ id }) => id < (firstId ?? 0)) ?? [],
    has_earlier: fetched?.has_earlier ?? has_earlier,
    showMore: () => setPages(pages + 1),
  };
}
