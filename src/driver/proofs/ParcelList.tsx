import { type ReactElement, useState } from 'react';
import { isSameBarcode } from '../../../domain/field/proofs.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from '../parts/Icon.tsx';
import type { Visit } from '../route/visits.ts';
import { CodeInput } from './CodeInput.tsx';
import { isScanned, type ProofForm, parcelsOf } from './proofForm.ts';

interface Props {
  visit: Visit;
  form: ProofForm;
  canScan: boolean;
  onChange: (changes: Partial<ProofForm>) => void;
}

/** The visit's parcels, ticked as they are scanned. At a drop-off, all but one may be kept back. */
export function ParcelList({ visit, form, canScan, onChange }: Props): ReactElement {
  const { translate } = useUi();
  const [stray, setStray] = useState<string>();
  const parcels = parcelsOf(visit);
  const { scanned, undeliveredIds } = form;
  const canKeepBack = visit.stop.kind === 'delivery' && parcels.length > 1;

  function hear(code: string): void {
    const isOurs = parcels.some(({ barcode }) => isSameBarcode(barcode, code));
    navigator.vibrate?.(isOurs ? 60 : [200, 100, 200]);
    setStray(isOurs ? undefined : code);
    if (isOurs) onChange({ scanned: [...scanned, code] });
  }
  function toggle(id: number): void {
    onChange({
      undeliveredIds: undeliveredIds.includes(id)
        ? undeliveredIds.filter((each) => each !== id)
        : [...undeliveredIds, id],
    });
  }
  return (
    <section className="card stack">
      <h3>{translate('driver.parcel_count', { count: parcels.length })}</h3>
      {canScan && <CodeInput onCode={hear} />}
      {stray && (
        <p className="note alarm" role="alert">
          {translate('driver.wrong_parcel', { barcode: stray })}
        </p>
      )}
      {parcels.map((parcel) => {
        const isKept = undeliveredIds.includes(parcel.id);
        return (
          <div key={parcel.id} className="spread">
            <span className={isScanned(form, parcel) ? 'row scanned' : 'row'}>
              {isScanned(form, parcel) && <Icon name="done" />}
              {parcel.barcode}
            </span>
            {canKeepBack && (
              <label className="choice">
                <input
                  type="checkbox"
                  checked={isKept}
                  disabled={!isKept && undeliveredIds.length === parcels.length - 1}
                  onChange={() => toggle(parcel.id)}
                />
                {translate('driver.keep_back')}
              </label>
            )}
          </div>
        );
      })}
    </section>
  );
}
