import { type ReactElement, useEffect, useState } from 'react';
import { urlOf } from '../../../domain/api/calls.ts';
import type { DriverMessage } from '../../../domain/field/talkReplies.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useObjectUrl } from '../../ui/useObjectUrl.ts';
import { Icon } from '../parts/Icon.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { usePhone } from '../state/phone.ts';

const MOST_REMEMBERED = 30;

/** By message, so that a picture costs its data once while the app is open. */
const pictures = new Map<string, Blob>();

function remember(key: string, picture: Blob): void {
  pictures.set(key, picture);
  for (const old of [...pictures.keys()].slice(0, -MOST_REMEMBERED)) pictures.delete(old);
}

/** The file needs our token, which an `img` cannot send. It is asked for again when the signal or a new token comes. */
function usePicture({ id, client_id }: DriverMessage): {
  picture?: Blob;
  hasFailed: boolean;
  retry: () => void;
} {
  const { session, isOnline, outbox } = usePhone();
  const [key, token] = [`${session?.id} ${client_id}`, session?.app_token];
  const unsent = outbox.find((report) => report.client_id === client_id);
  const own = unsent?.type === 'message' ? unsent.file : undefined;
  const [picture, setPicture] = useState(own ?? pictures.get(key));
  const [tries, setTries] = useState(1);
  const [failedTry, setFailedTry] = useState(0);
  useEffect(() => {
    if (picture) return remember(key, picture);
    if (!isOnline || id < 0) return;
    fetch(urlOf('GET /api/mobile/v1/messages/{id}/picture', { params: { id } }), {
      headers: { authorization: `Token token=${token}` },
    })
      .then((response) => (response.ok ? response.blob() : Promise.reject(new Error(response.statusText))))
      .then(setPicture, () => setFailedTry(tries));
  }, [id, key, token, isOnline, picture, tries]);
  return { picture, hasFailed: failedTry === tries, retry: () => setTries(tries + 1) };
}

export function MessagePicture({ message }: { message: DriverMessage }): ReactElement {
  const { translate } = useUi();
  const { isOnline } = usePhone();
  const { picture, hasFailed, retry } = usePicture(message);
  const [isOpen, setOpen] = useState(false);
  const [src, alt] = [useObjectUrl(picture), translate('chat.picture')];
  if (!src) {
    const waiting = hasFailed ? 'chat.picture_failed' : 'driver.loading';
    return (
      <button type="button" className="talk-picture muted" onClick={retry}>
        <Icon name="camera" />
        {translate(isOnline ? waiting : 'chat.picture_offline')}
      </button>
    );
  }
  return (
    <>
      <button type="button" className="talk-picture" onClick={() => setOpen(true)}>
        <img src={src} alt={alt} />
      </button>
      {isOpen && (
        <Sheet title={alt} onClose={() => setOpen(false)}>
          <img src={src} alt={alt} />
        </Sheet>
      )}
    </>
  );
}
