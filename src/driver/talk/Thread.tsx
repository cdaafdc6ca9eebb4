import { type ReactElement, useEffect } from 'react';
import { idsOf } from '../../../domain/collections/lists.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { DriverMessage } from '../../../domain/field/talkReplies.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useIsVisible } from '../../ui/useIsVisible.ts';
import { useShowNewest } from '../../ui/useShowNewest.ts';
import { stuckReports, usePhone } from '../state/phone.ts';
import { MessagePicture } from './MessagePicture.tsx';
import { say } from './say.ts';
import { talkAfter, talkIn } from './talkAfter.ts';
import { useEarlier } from './useEarlier.ts';

function Bubble({ message, zone }: { message: DriverMessage; zone?: string }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { from_driver, sender_name, is_broadcast, client_id, text, written_at, read_at } = message;
  const unsent = usePhone().outbox.find((report) => report.client_id === client_id);
  const waiting = unsent?.isStuck ? 'stuck' : 'unsent';
  const arrived = read_at ? 'read' : 'sent';
  const mark = unsent ? waiting : arrived;
  const about = [sender_name, is_broadcast && translate('chat.to_everyone'), format.moment(written_at, zone)];
  return (
    <div className={from_driver ? 'card bubble mine' : 'card bubble'}>
      {message.has_picture && <MessagePicture message={message} />}
      <p className="typed">{text}</p>
      <p className="talk-about">
        {about.filter(Boolean).join(' · ')}
        {from_driver && <span className={`talk-mark ${mark}`}>{translate(`chat.marks.${mark}`)}</span>}
      </p>
    </div>
  );
}

/** What is on the screen has been read, unless the phone is locked or another app is in front. */
function useMarkRead(shown: readonly DriverMessage[], unreadIds: readonly number[]): void {
  const isVisible = useIsVisible();
  const seen = idsOf(shown)
    .filter((id) => unreadIds.includes(id))
    .join();
  useEffect(() => {
    if (isVisible && seen) say({ type: 'read', message_ids: seen.split(',').map(Number) });
  }, [isVisible, seen]);
}

export function Thread({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const state = usePhone();
  const talk = talkIn(day);
  const earlier = useEarlier(talk);
  const stuck = stuckReports(state).filter((report) => report.type === 'message');
  const messages = [...earlier.messages, ...stuck.reduce(talkAfter, talk).messages];
  useMarkRead(messages, talk.unread_ids);
  const log = useShowNewest(messages.at(-1)?.client_id);
  return (
    <div ref={log} className="talk-thread" role="log" aria-label={translate('driver.tabs.messages')}>
      <div className="stack">
        {earlier.has_earlier && (
          <button type="button" className="quiet" disabled={!state.isOnline} onClick={earlier.showMore}>
            {translate('chat.earlier')}
          </button>
        )}
        {messages.length === 0 && <p className="muted talk-empty">{translate('chat.none')}</p>}
        {messages.map((message) => (
          <Bubble
            key={`${message.client_id} ${message.sender_name}`}
            message={message}
            zone={day.time_zone ?? undefined}
          />
        ))}
      </div>
    </div>
  );
}
