import type { ReactElement } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import type { StoreFault } from '../state/store.ts';

export function StoreTrouble({ fault }: { fault: StoreFault }): ReactElement {
  const { translate } = useUi();
  return (
    <div className="note alarm stack store-trouble" role="alert">
      <p>{translate(`device.store.${fault}`)}</p>
      {fault === 'lost' && (
        <button type="button" onClick={() => location.reload()}>
          {translate('device.store.restart')}
        </button>
      )}
    </div>
  );
}
