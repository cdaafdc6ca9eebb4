import { type ReactElement, useState } from 'react';
import { type CheckItem, checkItemsOf, hasEngine } from '../../../domain/field/vehicleChecks.ts';
import type { DriverVehicle } from '../../../domain/firm/vehicles.ts';
import { metresPer } from '../../../domain/geo/points.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { newId } from '../state/phone.ts';
import { record } from '../state/record.ts';
import { CheckPictures } from './CheckPictures.tsx';

const ANSWERS = ['ok', 'faulty'] as const;
type Answer = (typeof ANSWERS)[number];

function ItemRow({
  item,
  answer,
  onAnswer,
}: {
  item: CheckItem;
  answer: Answer | undefined;
  onAnswer: (answer: Answer) => void;
}): ReactElement {
  const { translate } = useUi();
  const name = translate(`checks.items.${item}`);
  return (
    <li className="row check-item">
      <strong className="wide">{name}</strong>
      {ANSWERS.map((each) => (
        <button
          key={each}
          type="button"
          className={each}
          aria-label={`${name}: ${translate(`driver.vehicle.${each}`)}`}
          aria-pressed={each === answer}
          onClick={() => onAnswer(each)}
        >
          {translate(`driver.vehicle.${each}`)}
        </button>
      ))}
    </li>
  );
}

function Tick({
  text,
  isOn,
  onChange,
}: {
  text: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): ReactElement {
  return (
    <label className="note warn choice">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      {text}
    </label>
  );
}

export default function CheckSheet({
  vehicle,
  onClose,
}: {
  vehicle: DriverVehicle;
  onClose: () => void;
}): ReactElement {
  const { translate, config } = useUi();
  const format = useFormat();
  const { run, isBusy, failure } = useTask();
  const [client_id] = useState(newId);
  const [answers, setAnswers] = useState<Partial<Record<CheckItem, Answer>>>({});
  const [isUnsafe, setUnsafe] = useState(false);
  const [reading, setReading] = useState('');
  const [confirmedReading, setConfirmedReading] = useState<string>();
  const [note, setNote] = useState('');
  const [pictures, setPictures] = useState<Blob[]>([]);

  const items = checkItemsOf(vehicle.transport_type);
  const faults = items.filter((item) => answers[item] === 'faulty');
  const unsafe = isUnsafe && faults.length > 0;
  const isReadable = /^\d{0,7}$/.test(reading);
  const odometer =
    reading && isReadable ? Math.round(Number(reading) * metresPer(config.distance_unit)) : null;
  const isLower = odometer !== null && odometer < (vehicle.odometer ?? 0);
  // An unsafe van is reported at once, without the rest of the list.
  const isAnswered = unsafe || items.every((item) => answers[item]);
  const isReady = isAnswered && isReadable && (!isLower || confirmedReading === reading);

  async function send(): Promise<void> {
    await record([
      { type: 'check', check: { client_id, vehicle_id: vehicle.id, faults, unsafe, odometer, note } },
      ...pictures.map(
        (file, index) =>
          ({ type: 'check_picture', check_client_id: client_id, place: index + 1, file }) as const,
      ),
    ]);
    onClose();
  }
  const last = format.distance(vehicle.odometer ?? 0);
  const footer = (
    <>
      {failure}
      {!isReadable && <p className="note warn">{translate('driver.vehicle.digits_only')}</p>}
      {isLower && (
        <Tick
          text={translate('driver.vehicle.lower', { last })}
          isOn={confirmedReading === reading}
          onChange={(isOn) => setConfirmedReading(isOn ? reading : undefined)}
        />
      )}
      <button
        type="button"
        className="big"
        disabled={isBusy || !isReady}
        aria-busy={isBusy}
        onClick={() => run(send)}
      >
        {translate(unsafe ? 'driver.vehicle.send_unsafe' : 'driver.vehicle.send')}
      </button>
    </>
  );
  return (
    <Sheet
      title={translate('driver.vehicle.title', { plate: vehicle.plate })}
      onClose={onClose}
      footer={footer}
    >
      <ul className="card list">
        {items.map((item) => (
          <ItemRow
            key={item}
            item={item}
            answer={answers[item]}
            onAnswer={(answer) => setAnswers({ ...answers, [item]: answer })}
          />
        ))}
      </ul>
      {faults.length > 0 && (
        <Tick text={translate('driver.vehicle.unsafe')} isOn={isUnsafe} onChange={setUnsafe} />
      )}
      {hasEngine(vehicle.transport_type) && (
        <label>
          {translate('driver.vehicle.odometer', { unit: config.distance_unit === 'km' ? 'km' : 'mi' })}
          <input
            inputMode="numeric"
            autoComplete="off"
            maxLength={12}
            placeholder={vehicle.odometer === null ? undefined : translate('driver.vehicle.last', { last })}
            value={reading}
            onChange={({ target }) => setReading(target.value.replace(/\s/g, ''))}
          />
        </label>
      )}
      <label>
        {translate('driver.vehicle.note')}
        <textarea maxLength={2000} value={note} onChange={({ target }) => setNote(target.value)} />
      </label>
      <CheckPictures pictures={pictures} onChange={setPictures} />
    </Sheet>
  );
}
