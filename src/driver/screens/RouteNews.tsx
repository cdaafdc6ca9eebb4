import type { ReactElement, ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import type { News } from '../state/news.ts';
import { keep, phone, usePhone } from '../state/phone.ts';

function useWording(): (news: News) => string {
  const { translate } = useUi();
  return ({ kind, address, text }) => translate(`driver.news.${kind}`, { address, text: text ?? '' });
}

/** "Got it" takes these changes off the phone. With no `onClose`, closing it does the same. */
export function NewsSheet({
  news,
  onSeen,
  onClose,
}: {
  news: News[];
  onSeen: () => void;
  onClose?: () => void;
}): ReactElement {
  const { translate } = useUi();
  const worded = useWording();
  function see(): Promise<void> {
    onSeen();
    return keep({ news: phone().news?.filter((each) => !news.includes(each)) });
  }
  const footer = (
    <Action look="big" onPress={see}>
      {translate('driver.news.seen')}
    </Action>
  );
  return (
    <Sheet title={translate('driver.news.title')} onClose={onClose ?? see} footer={footer}>
      {news.map((each) => (
        <p key={`${each.kind} ${each.order_id}`} className="card typed">
          {worded(each)}
        </p>
      ))}
    </Sheet>
  );
}

/** What others have changed on the route. It stays, as do the marks on its stops, until the driver has read it. */
export function RouteNews(): ReactNode {
  const { translate } = useUi();
  const worded = useWording();
  const { news = [] } = usePhone();
  const [isOpen, setOpen] = useState(false);
  const newest = news.at(-1);
  useEffect(() => {
    if (newest) navigator.vibrate?.([200, 100, 200]);
  }, [newest]);
  if (!newest) return null;
  const close = (): void => setOpen(false);
  return (
    <>
      <button type="button" className="banner news" onClick={() => setOpen(true)}>
        <span className="line">
          {news.length > 1 ? translate('driver.news.many', { count: news.length }) : worded(newest)}
        </span>
      </button>
      {isOpen && <NewsSheet news={news} onSeen={close} onClose={close} />}
    </>
  );
}
