import { lazy, type ReactElement, Suspense, useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { LanguagePicker } from '../parts/LanguagePicker.tsx';
import { signOut } from '../state/api.ts';
import { isOwnDeed } from '../state/outbox.ts';
import { usePhone } from '../state/phone.ts';
import { release } from '../state/record.ts';
import { command, sync } from '../state/sync.ts';
import { VehicleCard } from '../vehicle/DailyCheck.tsx';
import { PhoneChecklist } from './PhoneChecklist.tsx';
import { TrackerSheet } from './TrackerSheet.tsx';

const PayslipsSheet = lazy(() => import('../pay/PayslipsSheet.tsx'));

function Totals({ day: { totals } }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const money = (amount: number): string => (totals.currency ? format.money(amount, totals.currency) : '–');
  const figures = {
    'driver.drops': totals.drops,
    'driver.earnings': money(totals.earnings),
    'driver.cash_in_hand': money(totals.cash_in_hand),
  };
  return (
    <dl className="card totals">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label}>
          <dt className="muted">{translate(label)}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Shifts({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const zone = day.time_zone ?? undefined;
  if (day.shifts.length === 0) return <p className="muted">{translate('driver.no_shifts')}</p>;
  return (
    <ul className="card list">
      {day.shifts.map(({ id, starts_at, ends_at, way_point_name, vehicle_plate }) => (
        <li key={id} className="spread">
          <strong>
            {format.moment(starts_at, zone)} – {format.time(ends_at, zone)}
          </strong>
          <span className="muted">{[way_point_name, vehicle_plate].filter(Boolean).join(' · ')}</span>
        </li>
      ))}
    </ul>
  );
}

export function Today({ day }: { day: DriverDay }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { session, outbox } = usePhone();
  const [isSettingUp, setSettingUp] = useState(false);
  const [isReadingPay, setReadingPay] = useState(false);
  const othersWork = outbox.filter((report) => report.driver_id !== session?.id && isOwnDeed(report));
  const since = day.clocked_in_at;
  return (
    <main className="body">
      <h1>
        {session?.first_name} {session?.last_name}
      </h1>
      <Totals day={day} />
      {since && (
        <p>{translate('driver.in_since', { time: format.moment(since, day.time_zone ?? undefined) })}</p>
      )}
      <Action
        look={since ? undefined : 'big'}
        onPress={() => command(since ? 'POST /api/mobile/v1/clock_out' : 'POST /api/mobile/v1/clock_in')}
      >
        {translate(since ? 'driver.clock_out' : 'driver.clock_in')}
      </Action>
      <VehicleCard day={day} />
      <button type="button" onClick={() => setReadingPay(true)}>
        {translate('driver.pay.title')}
      </button>

      <h2>{translate('driver.shifts')}</h2>
      <Shifts day={day} />

      <h2>{translate('driver.this_phone')}</h2>
      {othersWork.length > 0 && (
        <p className="note warn">{translate('device.others_work', { count: othersWork.length })}</p>
      )}
      <PhoneChecklist day={day} onTracker={() => setSettingUp(true)} />
      <LanguagePicker />
      <Action
        onPress={() => {
          release();
          return sync().then(signOut);
        }}
      >
        {translate('driver.sign_out')}
      </Action>
      {isSettingUp && <TrackerSheet day={day} onClose={() => setSettingUp(false)} />}
      {isReadingPay && (
        <Suspense>
          <PayslipsSheet onClose={() => setReadingPay(false)} />
        </Suspense>
      )}
    </main>
  );
}
