import { type ReactElement, useState } from 'react';
import { LONGEST_MESSAGE } from '../../../domain/field/talk.ts';
import { shrinkPicture } from '../../ui/shrinkPicture.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useObjectUrl } from '../../ui/useObjectUrl.ts';
import { useTask } from '../parts/Action.tsx';
import { Icon } from '../parts/Icon.tsx';
import { usePhone } from '../state/phone.ts';
import { say } from './say.ts';

const QUICK_REPLIES = ['ok', 'on_my_way', 'late', 'call_me'] as const;

interface Draft {
  text: string;
  file?: Blob;
}

/** By driver, so that a look at the route loses nothing that was typed. */
const drafts = new Map<number | undefined, Draft>();

export function Composer(): ReactElement {
  const { translate } = useUi();
  const driverId = usePhone().session?.id;
  const [{ text, file }, setDraft] = useState(drafts.get(driverId) ?? { text: '' });
  const [isUnreadable, setUnreadable] = useState(false);
  const { run, isBusy, failure } = useTask();
  const preview = useObjectUrl(file);

  function change(changes: Partial<Draft>): void {
    const draft = { text: '', ...drafts.get(driverId), ...changes };
    drafts.set(driverId, draft);
    setDraft(draft);
    setUnreadable(false);
  }
  function take(input: HTMLInputElement): void {
    const [chosen] = input.files ?? [];
    if (chosen)
      shrinkPicture(chosen).then(
        (picture) => change({ file: picture }),
        () => setUnreadable(true),
      );
    input.value = '';
  }
  async function send(): Promise<void> {
    await say({ type: 'message', text: text.trim() || undefined, file });
    change({ text: '', file: undefined });
  }
  const hasDraft = Boolean(text.trim() || file);
  return (
    <div className="stack talk-composer">
      {failure}
      {isUnreadable && <p className="note alarm">{translate('driver.bad_picture')}</p>}
      {file && (
        <div className="spread">
          <img src={preview} alt={translate('chat.picture')} />
          <button type="button" className="quiet" onClick={() => change({ file: undefined })}>
            {translate('driver.vehicle.remove_picture')}
          </button>
        </div>
      )}
      {!hasDraft && (
        <div className="talk-quick">
          {QUICK_REPLIES.map((name) => translate(`chat.quick.${name}`)).map((reply) => (
            <button
              key={reply}
              type="button"
              disabled={isBusy}
              onClick={() => run(() => say({ type: 'message', text: reply }))}
            >
              {reply}
            </button>
          ))}
        </div>
      )}
      <div className="row">
        <label className="button">
          <Icon name="camera" />
          <input
            type="file"
            accept="image/*"
            className="unseen"
            aria-label={translate('chat.add_picture')}
            onChange={({ target }) => take(target)}
          />
        </label>
        <textarea
          rows={1}
          aria-label={translate('driver.message')}
          placeholder={translate('driver.message')}
          maxLength={LONGEST_MESSAGE}
          value={text}
          onChange={({ target }) => change({ text: target.value })}
        />
        <button type="button" className="primary" disabled={!hasDraft || isBusy} onClick={() => run(send)}>
          {translate('driver.send')}
        </button>
      </div>
    </div>
  );
}
