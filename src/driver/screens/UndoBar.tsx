import type { ReactNode } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from '../parts/Icon.tsx';
import { usePhone } from '../state/phone.ts';
import { release, UNDO_SECONDS, undo } from '../state/record.ts';

/** The last press, for as long as nobody has been told of it. */
export function UndoBar(): ReactNode {
  const { translate } = useUi();
  const { held } = usePhone();
  if (!held) return null;
  return (
    <div key={held.reports[0]?.key} className="undo" style={{ animationDuration: `${UNDO_SECONDS}s` }}>
      <span className="wide line" role="status">
        {held.label}
      </span>
      <button type="button" onClick={undo}>
        {translate('driver.undo')}
      </button>
      <button type="button" aria-label={translate('driver.send_now')} onClick={release}>
        <Icon name="done" />
      </button>
    </div>
  );
}
