import { type ReactElement, useState } from 'react';
import type { PublicQuote, PublicTrip } from '../../domain/booking/publicBookings.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { Choice, Field } from './Field.tsx';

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

function FreeTime({ when, onChange }: Props): ReactElement {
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
      {isLater && !when.slot && (
        <Field
          label={translate('book.collect_at')}
          type="datetime-local"
          required
          value={when.job_at ?? ''}
          onChange={({ target }) => onChange({ job_at: target.value || undefined })}
        />
      )}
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
