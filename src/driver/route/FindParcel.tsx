import type { ReactElement } from 'react';
import { useState } from 'react';
import type { CarriedOrder, DriverDay } from '../../../domain/field/driverDay.ts';
import { isSameBarcode } from '../../../domain/field/proofs.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { useUi } from '../../ui/UiContext.ts';
import { buzz } from '../device/buzz.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { CodeInput } from '../proofs/CodeInput.tsx';
import { record } from '../state/record.ts';
import { takeAboard } from './steps.ts';
import type { Visit } from './visits.ts';
import { visitsOf, visitWithParcel } from './visits.ts';

interface Props {
  day: DriverDay;
  onChoose: (visit: Visit) => void;
  onClose: () => void;
}

/** A parcel that the van was to leave without, while the rest of its order is still aboard. */
function missedParcel(day: DriverDay, code: string): { order: CarriedOrder; parcel: Parcel } | undefined {
  return visitsOf(day)
    .filter(({ stop }) => stop.kind !== 'pickup')
    .flatMap(({ orderStops }) => orderStops)
    .flatMap(({ order }) => order.parcels.map((parcel) => ({ order, parcel })))
    .find(({ parcel }) => parcel.left_behind && isSameBarcode(parcel.barcode, code));
}

export function FindParcel({ day, onChoose, onClose }: Props): ReactElement {
  const { translate } = useUi();
  const [stray, setStray] = useState<string>();
  const missed = stray && missedParcel(day, stray);
  function hear(code: string): void {
    const visit = visitWithParcel(visitsOf(day), code);
    buzz(Boolean(visit));
    if (visit) onChoose(visit);
    else setStray(code);
  }
  const footer = missed && (
    <Action
      look="big"
      onPress={() =>
        record(
          [takeAboard(missed.order, missed.parcel)],
          `${translate('driver.take_aboard')} · ${missed.order.address_line_1}`,
        ).then(onClose)
      }
    >
      {translate('driver.take_aboard')}
    </Action>
  );
  return (
    <Sheet title={translate('driver.find_parcel')} onClose={onClose} footer={footer}>
      <CodeInput startsScanning onCode={hear} />
      {stray && (
        <p className={missed ? 'note warn' : 'note alarm'} role="alert">
          {missed
            ? translate('driver.was_missing', { barcode: stray, address: missed.order.address_line_1 })
            : translate('driver.not_on_route', { barcode: stray })}
        </p>
      )}
    </Sheet>
  );
}
