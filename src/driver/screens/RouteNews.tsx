import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import type { News } from '../state/news.ts';
import { keep, usePhone } from '../state/phone.ts';

/** What others have changed on the route. It stays, as do the marks on its stops, until the driver has read it. */
export function RouteNews(): ReactNode {
  const { translate } = useUi();
  const { news = [] } = usePhone();
  const [isOpen, setOpen] = useState(false);
  const newest = news.at(-1);
  useEffect(() => {
    if (newest) navigator.vibrate?.([200, 100, 200]);
  }, [newest]);
  if (!newest) return null;
  const worded = ({ kind, address, text }: News): string =>
    translate(`driver.news.${kind}`, { address, text: text ?? '' });
  const footer = (
    <Action look="big" onPress={() => keep({ news: [] }).then(() => setOpen(false))}>
      {translate('driver.news.seen')}
    </Action>
  );
  return (
    <>
      <button type="button" className="banner news" onClick={() => setOpen(true)}>
        <span className="line">
          {news.length > 1 ? translate('driver.news.many', { count: news.length }) : worded(newest)}
        </span>
      </button>
      {isOpen && (
        <Sheet title={translate('driver.news.title')} onClose={() => setOpen(false)} footer={footer}>
          {news.map((each) => (
            <p key={`${each.kind} ${each.order_id}`} className="card typed">
              {worded(each)}
            </p>
          ))}
        </Sheet>
      )}
    </>
  );
}
