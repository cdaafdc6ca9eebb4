import type { ReactElement } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from '../parts/Icon.tsx';
import { Composer } from './Composer.tsx';
import { Thread } from './Thread.tsx';
import { talkIn } from './talkAfter.ts';
import './talk.css';

/** With `onClose`, it lies over another screen. */
export function TalkScreen({ day, onClose }: { day: DriverDay; onClose?: () => void }): ReactElement {
  const { translate } = useUi();
  const { support_phone } = talkIn(day);
  return (
    <main className="screen talk">
      <header>
        <h1 className="wide">{translate('driver.office')}</h1>
        {support_phone && (
          <a className="button" href={`tel:${support_phone}`} aria-label={translate('driver.call_office')}>
            <Icon name="call" />
            {!onClose && translate('driver.call')}
          </a>
        )}
        {onClose && (
          <button type="button" className="quiet" onClick={onClose}>
            {translate('driver.close')}
          </button>
        )}
      </header>
      <Thread day={day} />
      <Composer />
    </main>
  );
}
