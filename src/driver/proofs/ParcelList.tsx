import type { ReactElement } from 'react';
import { useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { isSameBarcode } from '../../../domain/field/proofs.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { useUi } from '../../ui/UiContext.ts';
import { buzz } from '../device/buzz.ts';
import { Icon } from '../parts/Icon.tsx';
import { fixStopNumbers, usePlaceInRound } from '../route/stopNumbers.ts';
import type { OrderStop, Visit } from '../route/visits.ts';
import { parcelsOf } from '../route/visits.ts';
import { phone } from '../state/phone.ts';
import { CodeInput } from './CodeInput.tsx';
import type { ProofForm } from './proofForm.ts';
import { isScanned, rulesOf } from './proofForm.ts';
import type { ChangeForm } from './useProofForm.ts';
import { keepScan } from './useProofForm.ts';

interface Props {
  day: DriverDay;
  visit: Visit;
  form: ProofForm;
  onChange: ChangeForm;
}

interface Line {
  orderStop: OrderStop;
  parcel: Parcel;
}

/** The visit's parcels, counted as they are scanned. Each can be marked as missing at a pickup, or as kept back at a door. */
export function ParcelList({ day, visit, form, onChange }: Props): ReactElement {
  const { translate } = useUi();
  const placeOf = usePlaceInRound(day);
  const [last, setLast] = useState<{ code: string; line?: Line; isRepeat?: boolean }>();
  const isPickup = visit.stop.kind === 'pickup';
  const lines = visit.orderStops.flatMap((orderStop) =>
    parcelsOf({ orderStops: [orderStop] }).map((parcel) => ({ orderStop, parcel })),
  );
  const scannedCount = lines.filter(({ parcel }) => isScanned(form, parcel)).length;
  const { stayingIds } = form;

  function hear(code: string): void {
    const line = lines.find(({ parcel }) => isSameBarcode(parcel.barcode, code));
    buzz(Boolean(line));
    setLast({ code, line, isRepeat: line && isScanned(form, line.parcel) });
    if (!line) return;
    if (!phone().numbers?.[line.orderStop.order.id]) fixStopNumbers(day);
    keepScan(line.orderStop, line.parcel);
    onChange({ stayingIds: stayingIds.filter((id) => id !== line.parcel.id) });
  }
  const toggle = (id: number): void =>
    onChange({
      stayingIds: stayingIds.includes(id) ? stayingIds.filter((each) => each !== id) : [...stayingIds, id],
    });
  // In a long load, what is still to be found comes first.
  const listed = lines.toSorted((a, b) =>
    isPickup ? Number(isScanned(form, a.parcel)) - Number(isScanned(form, b.parcel)) : 0,
  );

  return (
    <section className="card stack">
      <h3 role="status">
        {scannedCount > 0
          ? translate('driver.scanned', { scanned: scannedCount, count: lines.length })
          : translate('driver.parcel_count', { count: lines.length })}
      </h3>
      {(isPickup || rulesOf(visit).barcode !== 'disabled') && <CodeInput onCode={hear} />}
      {last && !last.line && (
        <p className="note alarm" role="alert">
          {translate('driver.wrong_parcel', { barcode: last.code })}
        </p>
      )}
      {last?.line && isPickup && (
        <p className="note good" role="status">
          {placeOf(last.line.orderStop.order)} {last.isRepeat && `(${translate('driver.scanned_already')})`}
        </p>
      )}
      {listed.map(({ orderStop, parcel }) => (
        <div key={parcel.id} className="spread parcel">
          <span className={isScanned(form, parcel) ? 'row wide scanned' : 'row wide'}>
            {isScanned(form, parcel) && <Icon name="done" />}
            <span>
              {isPickup && <div>{placeOf(orderStop.order)}</div>}
              <span className={isPickup ? 'muted' : undefined}>{parcel.barcode}</span>
            </span>
          </span>
          {lines.length > 1 && (
            <label className="choice">
              <input
                type="checkbox"
                checked={stayingIds.includes(parcel.id)}
                onChange={() => toggle(parcel.id)}
              />
              {translate(isPickup ? 'driver.missing' : 'driver.keep_back')}
              <span className="unseen">{parcel.barcode}</span>
            </label>
          )}
        </div>
      ))}
    </section>
  );
}
