import { type ReactElement, type SyntheticEvent, useState } from 'react';
import type { OpenDay } from '../../domain/booking/openDays.ts';
import type { OpenTracking } from '../../domain/field/tracking.ts';
import { call } from '../ui/call.ts';
import { type Format, useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { Outcome, submitted, withKey } from './forms.tsx';
import { useSaving } from './useSaving.ts';

/** The joiners keep it on one line. */
const spanOf = (format: Format, from: string, until: string, zone: string): string =>
  `${format.time(from, zone)}\u2060–\u2060${format.time(until, zone)}`;

interface PickerProps {
  days: OpenDay[];
  zone: string;
  isSending: boolean;
  onChoose: (time: { day: string; start_at?: string }) => void;
}

function TimePicker({ days, zone, isSending, onChoose }: PickerProps): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const [chosen, setChosen] = useState<string>();
  const open = days.find(({ day }) => day === chosen);

  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    const start_at = submitted(event, 'slot') || undefined;
    if (open) onChoose({ day: open.day, start_at });
  }

  return (
    <form className="picker" onSubmit={submit}>
      <fieldset className="options">
        <legend>{translate('track.move.day')}</legend>
        {days.map(({ day }) => (
          <label key={day}>
            <input type="radio" name="day" checked={day === chosen} onChange={() => setChosen(day)} />
            {format.day(day)}
          </label>
        ))}
      </fieldset>
      {open?.slots && (
        <fieldset key={open.day} className="options slots">
          <legend>{translate('track.window')}</legend>
          {open.slots.map(({ start_at, end_at }, place) => (
            <label key={start_at + end_at}>
              <input type="radio" name="slot" value={start_at} defaultChecked={place === 0} />
              {spanOf(format, start_at, end_at, zone)}
            </label>
          ))}
        </fieldset>
      )}
      <button className="button" type="submit" disabled={!open || isSending}>
        {translate('track.move.confirm')}
      </button>
    </form>
  );
}

/** When it is coming, and the way to another day or slot. */
export function ChooseTime({ tracking }: { tracking: OpenTracking }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { send, state } = useSaving('PUT /track/{company_id}/{external_id}/time');
  const [days, setDays] = useState<OpenDay[] | 'loading' | 'failed'>();
  const { choices, time_zone: zone, status } = tracking;
  const { move, day, window_start_at: from, window_end_at: until } = choices;
  const window = from && until && spanOf(format, from, until, zone);
  const hasFailed = status === 'on_hold';

  async function loadDays(): Promise<void> {
    const { reply } = await call('GET /track/{company_id}/{external_id}/days', withKey());
    setDays(reply ?? 'failed');
  }

  function begin(): void {
    setDays('loading');
    loadDays();
  }

  /** Someone else may have taken the last place. */
  async function choose(body: { day: string; start_at?: string }): Promise<void> {
    if (await send({ ...withKey(), body })) setDays(undefined);
    else await loadDays();
  }

  function wayOn(): ReactElement {
    if (move !== 'open') return <p className="muted">{translate('track.move.too_late')}</p>;
    if (Array.isArray(days))
      return days.length > 0 ? (
        <TimePicker days={days} zone={zone} isSending={state === 'sending'} onChoose={choose} />
      ) : (
        <p className="muted">{translate('track.move.none')}</p>
      );
    return (
      <button
        className={hasFailed ? 'button' : 'button quiet'}
        type="button"
        disabled={days === 'loading'}
        onClick={begin}
      >
        {translate('track.move.choose')}
      </button>
    );
  }

  return (
    <section className="card unlock">
      <h2>
        {hasFailed
          ? translate('track.move.again')
          : translate('track.move.planned', { when: [format.day(day), window].filter(Boolean).join(', ') })}
      </h2>
      {wayOn()}
      {days === 'failed' ? (
        <p role="alert">{translate('track.move.not_loaded')}</p>
      ) : (
        <Outcome state={state} />
      )}
    </section>
  );
}
