import { type ReactElement, useEffect, useState } from 'react';
import type { CarriedOrder } from '../../../domain/field/driverDay.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { CallOffice } from '../parts/CallOffice.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { usePhone } from '../state/phone.ts';
import { record } from '../state/record.ts';
import { markRead, useUnread } from '../state/unread.ts';

export function MessagesSheet({
  order,
  onClose,
}: {
  order: CarriedOrder;
  onClose: () => void;
}): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const myId = usePhone().session?.id;
  const [text, setText] = useState('');
  const hasUnread = useUnread()(order) > 0;
  useEffect(() => {
    if (hasUnread) markRead(order.id);
  }, [hasUnread, order.id]);
  async function send(): Promise<void> {
    if (text.trim())
      await record([{ type: 'step', order_id: order.id, event: { event_type: 'message', text } }]);
    setText('');
  }
  const footer = (
    <>
      <textarea
        aria-label={translate('driver.message')}
        placeholder={translate('driver.message')}
        maxLength={10_000}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Action look="big" onPress={send}>
        {translate('driver.send')}
      </Action>
    </>
  );
  return (
    <Sheet
      title={`${translate('driver.office')} · ${order.address_line_1}`}
      onClose={onClose}
      footer={footer}
    >
      <CallOffice order={order} />
      {order.messages.map(({ id, actor_id, actor_name, occurred_at, text: said }) => (
        <div key={id} className={actor_id === myId ? 'card bubble mine' : 'card bubble'}>
          <p className="muted">
            {[actor_id !== myId && actor_name, format.moment(occurred_at, order.time_zone)]
              .filter(Boolean)
              .join(' · ')}
          </p>
          <p className="typed">{said}</p>
        </div>
      ))}
    </Sheet>
  );
}
