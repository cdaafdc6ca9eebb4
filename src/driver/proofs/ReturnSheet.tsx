import type { ReactElement } from 'react';
import { idsOf } from '../../../domain/collections/lists.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { eventOn, tryAgain } from '../route/steps.ts';
import { usePlaceInRound } from '../route/stopNumbers.ts';
import { customerOf, mainJob, mayTryAgain, parcelsOf, purposeOf } from '../route/visits.ts';
import { record } from '../state/record.ts';
import type { SheetProps } from './proofForm.ts';

/** Its button is where "Delivered" was a moment ago, so the driver is asked. Each parcel is named. */
export function ReturnSheet({ day, visit, onClose, onDone }: SheetProps): ReactElement {
  const { translate } = useUi();
  const placeOf = usePlaceInRound(day);
  const { stop, orderStops } = visit;
  // An order that the office holds has no return stop, and goes back to where it was collected.
  const isAsked = stop.kind === 'return';
  const site = isAsked ? stop : mainJob(visit.order, 'pickup');
  const address = site?.address_line_1 ?? '';
  const title = translate(`driver.kinds.${isAsked ? purposeOf(visit) : 'return'}`);
  const handingBack = orderStops.map(({ order, job }) =>
    eventOn(order, {
      event_type: 'returned',
      ...(isAsked && { job_id: job.id }),
      parcel_ids: idsOf(order.parcels),
    }),
  );
  const footer = (
    <>
      <button type="button" onClick={onClose}>
        {translate('driver.not_yet')}
      </button>
      <Action look="big" onPress={() => record(handingBack, `${title} · ${address}`).then(onDone)}>
        {translate('driver.yes_left')}
      </Action>
    </>
  );
  return (
    <Sheet title={title} onClose={onClose} footer={footer}>
      <h3>{translate('driver.left_them', { address })}</h3>
      {orderStops.map((orderStop) => {
        const { order } = orderStop;
        return (
          <div key={order.id} className="card stack">
            <div>
              <strong>{[placeOf(order), customerOf(order)].filter(Boolean).join(' · ')}</strong>
              <p>
                {parcelsOf({ orderStops: [orderStop] })
                  .map(({ barcode }) => barcode)
                  .join(', ')}
              </p>
            </div>
            {mayTryAgain(order) && orderStops.length > 1 && (
              <Action
                onPress={() =>
                  record(
                    tryAgain(day, order),
                    `${translate('driver.try_again')} · ${order.address_line_1}`,
                  ).then(onDone)
                }
              >
                {translate('driver.try_again')}
              </Action>
            )}
          </div>
        );
      })}
    </Sheet>
  );
}
