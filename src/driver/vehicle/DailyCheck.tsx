import { lazy, type ReactElement, type ReactNode, Suspense, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { DriverVehicle } from '../../../domain/firm/vehicles.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useNow } from '../../ui/useNow.ts';

const CheckSheet = lazy(() => import('./CheckSheet.tsx'));

/** Judged on the phone, which may have had no signal since yesterday. */
function useCheckedToday({ vehicle, time_zone }: DriverDay): boolean {
  const now = useNow(60);
  const dayOf = (instant: string): string =>
    new Date(instant).toLocaleDateString('sv', { timeZone: time_zone ?? undefined });
  return Boolean(vehicle?.checked_at && dayOf(vehicle.checked_at) >= dayOf(now));
}

/** An open sheet stays with its vehicle, whatever the office changes meanwhile. */
function useCheckSheet(): [open: (vehicle: DriverVehicle) => void, sheet: ReactNode] {
  const [vehicle, setVehicle] = useState<DriverVehicle>();
  const sheet = vehicle && (
    <Suspense>
      <CheckSheet vehicle={vehicle} onClose={() => setVehicle(undefined)} />
    </Suspense>
  );
  return [setVehicle, sheet];
}

/** The check is offered, and holds nothing up. */
export function VehicleBanners({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const { vehicle } = day;
  const isChecked = useCheckedToday(day);
  const [open, sheet] = useCheckSheet();
  return (
    <>
      {day.has_lapsed && <p className="banner alarm">{translate('driver.vehicle.lapsed')}</p>}
      {vehicle?.off_road && (
        <p className="banner alarm">{translate('driver.vehicle.off_road', { plate: vehicle.plate })}</p>
      )}
      {vehicle && !vehicle.off_road && !isChecked && (
        <button type="button" className="banner news" onClick={() => open(vehicle)}>
          {translate('driver.vehicle.check_due', { plate: vehicle.plate })}
        </button>
      )}
      {sheet}
    </>
  );
}

/** For a fault that shows later in the day. */
export function VehicleCard({ day }: { day: DriverDay }): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  const { vehicle } = day;
  const isChecked = useCheckedToday(day);
  const [open, sheet] = useCheckSheet();
  return (
    <>
      {vehicle && (
        <div className="card stack">
          <div className="spread">
            <h2>{vehicle.plate}</h2>
            <span className="muted">
              {isChecked && vehicle.checked_at
                ? translate('driver.vehicle.checked_at', {
                    time: format.time(vehicle.checked_at, day.time_zone ?? undefined),
                  })
                : translate('driver.vehicle.not_checked')}
            </span>
          </div>
          <button type="button" onClick={() => open(vehicle)}>
            {translate(isChecked ? 'driver.vehicle.check_again' : 'driver.vehicle.check')}
          </button>
        </div>
      )}
      {sheet}
    </>
  );
}
