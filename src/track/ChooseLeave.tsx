import { type ReactElement, type SyntheticEvent, useState } from 'react';
import { LONGEST_LEAVE_TEXT } from '../../domain/field/leave.ts';
import type { LeftWith } from '../../domain/field/problems.ts';
import type { OpenTracking } from '../../domain/field/tracking.ts';
import { useUi } from '../ui/UiContext.ts';
import { Outcome, submitted, withKey } from './forms.tsx';
import { useSaving } from './useSaving.ts';

/** Where the driver may leave it if nobody is in. */
export function ChooseLeave({
  tracking: { choices, status, pin },
}: {
  tracking: OpenTracking;
}): ReactElement {
  const { translate } = useUi();
  const { send, state } = useSaving('PUT /track/{company_id}/{external_id}/leave');
  const [chosen, setChosen] = useState<LeftWith>();
  const { leave, may_leave_with } = choices;
  const isSending = state === 'sending';

  async function submit(event: SyntheticEvent<HTMLFormElement>): Promise<void> {
    const text = submitted(event, 'text');
    if (chosen && (await send({ ...withKey(), body: { leave: { with: chosen, text } } })))
      setChosen(undefined);
  }

  const standing = leave && (
    <>
      <p>
        <b>{translate(`track.leave.${leave.with}`)}</b>: {leave.text}
      </p>
      <button
        className="button quiet"
        type="button"
        disabled={isSending}
        onClick={() => send({ ...withKey(), body: { leave: null } })}
      >
        {translate('track.leave.undo')}
      </button>
    </>
  );
  const form = (
    <form className="picker" onSubmit={submit}>
      <fieldset className="options" aria-label={translate('track.leave.title')}>
        {may_leave_with.map((each) => (
          <label key={each}>
            <input type="radio" name="with" checked={each === chosen} onChange={() => setChosen(each)} />
            {translate(`track.leave.${each}`)}
          </label>
        ))}
      </fieldset>
      {chosen && (
        <>
          <label htmlFor="where">{translate(`track.leave.where.${chosen}`)}</label>
          <input
            key={chosen}
            id="where"
            name="text"
            required
            pattern=".*\S.*"
            maxLength={LONGEST_LEAVE_TEXT}
          />
          <button className="button" type="submit" disabled={isSending}>
            {translate('track.leave.save')}
          </button>
        </>
      )}
    </form>
  );
  const way = leave?.with ?? chosen;
  const isNear = status === 'delivery_started' || status === 'delivery_arrived';
  return (
    <section className="card unlock">
      <h2>{translate('track.leave.title')}</h2>
      {standing ?? form}
      {way === 'neighbour' && pin && <small>{translate('track.leave.pass_on_pin')}</small>}
      {way && isNear && <small>{translate('track.leave.near')}</small>}
      <Outcome state={state} />
    </section>
  );
}
