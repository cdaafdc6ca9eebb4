import { type ReactElement, useEffect, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from '../parts/Icon.tsx';
import { Modal } from '../parts/Modal.tsx';
import { TalkScreen } from './TalkScreen.tsx';
import { talkIn } from './talkAfter.ts';

/** The service worker opens the app at this address, or tells one that is open by this message. */
const FROM_PUSH = '#messages';

function useOpenedByPush(setOpen: (isOpen: boolean) => void): void {
  useEffect(() => {
    if (location.hash === FROM_PUSH) {
      history.replaceState(null, '', location.pathname);
      setOpen(true);
    }
    function hear({ data }: MessageEvent): void {
      if (data === FROM_PUSH) setOpen(true);
    }
    navigator.serviceWorker?.addEventListener('message', hear);
    return () => navigator.serviceWorker?.removeEventListener('message', hear);
  }, [setOpen]);
}

/** It opens the conversation over whatever the driver is doing, so that a half-given proof is not lost. */
export function TalkBanner({ day, isOnTalk }: { day: DriverDay; isOnTalk: boolean }): ReactElement {
  const { translate } = useUi();
  const [isOpen, setOpen] = useState(false);
  useOpenedByPush(setOpen);
  if (isOpen && isOnTalk) setOpen(false);
  const { messages, unread_ids } = talkIn(day);
  const newestId = Math.max(0, ...unread_ids);
  useEffect(() => {
    if (newestId) navigator.vibrate?.(200);
  }, [newestId]);
  const newest = messages.find(({ id }) => id === newestId);
  const said =
    newest && unread_ids.length === 1
      ? `${translate('driver.office')}: ${newest.text ?? translate('chat.picture')}`
      : translate('chat.unread', { count: unread_ids.length });
  return (
    <>
      {newestId > 0 && !isOnTalk && !isOpen && (
        <button type="button" className="banner news" onClick={() => setOpen(true)}>
          <Icon name="message" />
          <span className="line">{said}</span>
        </button>
      )}
      {isOpen && (
        <Modal label={translate('driver.tabs.messages')} onClose={() => setOpen(false)}>
          <TalkScreen day={day} onClose={() => setOpen(false)} />
        </Modal>
      )}
    </>
  );
}
