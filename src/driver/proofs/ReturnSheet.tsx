import type { ReactElement } from 'react';
import { idsOf } from '../../../domain/collections/lists.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { purposeOf, type Visit } from '../route/visits.ts';
import { record } from '../state/sync.ts';

/** Handing back cannot be undone, and its button is where "Delivered" was a moment ago, so the driver is asked. */
export function ReturnSheet({ visit, onClose }: { visit: Visit; onClose: () => void }): ReactElement {
  const { translate } = useUi();
  const { order, stop } = visit;
  async function handBack(): Promise<void> {
    await record([
      {
        type: 'step',
        order_id: order.id,
        event: { event_type: 'returned', job_id: stop.job_id, parcel_ids: idsOf(order.parcels) },
      },
    ]);
    onClose();
  }
  return (
    <Sheet title={`${translate(`driver.kinds.${purposeOf(visit)}`)} · ${order.number}`} onClose={onClose}>
      <div className="card stack">
        <h3>{translate('driver.left_them', { address: stop.address_line_1 })}</h3>
        {order.parcels
          .filter(({ holder }) => holder !== 'customer')
          .map(({ id, barcode }) => (
            <p key={id}>{barcode}</p>
          ))}
      </div>
      <Action look="big" onPress={handBack}>
        {translate('driver.yes_left')}
      </Action>
      <button type="button" onClick={onClose}>
        {translate('driver.not_yet')}
      </button>
    </Sheet>
  );
}
