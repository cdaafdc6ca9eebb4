import { type ReactElement, useState } from 'react';
import type { PublicQuote, PublicTrip } from '../../domain/booking/publicBookings.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { Choice } from './Field.tsx';

export type When = Pick<PublicTrip, 'slot' | 'job_at'>;

/** The slot that was chosen, or else the one that the quote is for. */
export function slotShown({ days, window_start_at, deadline_at }: PublicQuote, { slot }: When): When['slot'] {
  const quoted = days
    .flatMap(({ slots }) => slots ?? [])
    .find(({ start_at, end_at }) => start_at === window_start_at && end_at === deadline_at);
  return slot ?? quoted;
}

interface Props {
  quote: PublicQuote;
  zone: string;
  when: When;
  onChange: (when: When) => void;
}

function Slots({ quote, zone, when, onChange }: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const chosen = slotShown(quote, when);
  const isChosen = ({ start_at, end_at }: NonNullable<When['slot']>): boolean =>
    start_at === chosen?.start_at && end_at === chosen.end_at;
  const days = quote.days.filter(({ slots }) => slots);
  const open = days.find(({ slots }) => slots?.some(isChosen)) ?? days[0];
  return (
    <>
      <div className="days">
        {days.map(({ day, slots }) => (
          <button
            key={day}
            type="button"
            aria-pressed={day === open?.day}
            onClick={() => onChange({ slot: slots?.[0] })}
          >
            {format.day(day)}
          </button>
        ))}
      </div>
      {open?.slots?.map((slot) => (
        <Choice
          key={`${slot.start_at} ${slot.end_at}`}
          name="when"
          label={`${format.time(slot.start_at, zone)} – ${format.time(slot.end_at, zone)}`}
          hint={slot.left === 1 ? translate('book.last_place') : undefined}
          checked={isChosen(slot)}
          onChange={() => onChange({ slot })}
        />
      ))}
    </>
  );
}

const TIMES = Array.from({ length: 48 }, (_, half) => new Date(half * 1_800_000).toISOString().slice(11, 16));

/** Two lists, as the browser's own picker speaks the browser's language and offers any day. */
function LaterTime({ quote, zone, when, onChange }: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  // Swedish writes a time as ISO does, but for the T.
  const now = new Date().toLocaleString('sv', { timeZone: zone }).replace(' ', 'T');
  const days = quote.days.filter(({ day, slots }) => !slots && `${day}T${TIMES.at(-1)}` > now);
  const [day, setDay] = useState(days[0]?.day);
  const time = when.job_at?.slice(11) ?? '';
  function choose(nextDay: string | undefined, nextTime: string): void {
    const job_at = `${nextDay}T${nextTime}`;
    setDay(nextDay);
    onChange(nextTime && job_at > now ? { job_at } : {});
  }
  return (
    <div className="pair">
      <label className="field">
        {translate('book.day')}
        <select value={day} onChange={({ target }) => choose(target.value, time)}>
          {days.map((open) => (
            <option key={open.day} value={open.day}>
              {format.day(open.day)}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        {translate('book.collect_at')}
        <select required value={time} onChange={({ target }) => choose(day, target.value)}>
          {['', ...TIMES.filter((each) => `${day}T${each}` > now)].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
    </div>
  );
}

function FreeTime(props: Props): ReactElement {
  const { when, onChange } = props;
  const { translate } = useUi();
  const [isLater, setLater] = useState(false);
  function choose(wantsLater: boolean): void {
    setLater(wantsLater);
    onChange({});
  }
  return (
    <>
      <Choice
        name="when"
        label={translate('book.soon')}
        checked={!isLater && !when.slot}
        onChange={() => choose(false)}
      />
      <Choice
        name="when"
        label={translate('book.later')}
        checked={isLater && !when.slot}
        onChange={() => choose(true)}
      />
      {isLater && !when.slot && <LaterTime {...props} />}
    </>
  );
}

/** A week may have slots on some of its days only. */
export function WhenPart(props: Props): ReactElement {
  const { days } = props.quote;
  return (
    <>
      {days.some(({ slots }) => !slots) && <FreeTime {...props} />}
      {days.some(({ slots }) => slots) && <Slots {...props} />}
    </>
  );
}
