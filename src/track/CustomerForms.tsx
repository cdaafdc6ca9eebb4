import { type ReactElement, useState } from 'react';
import type { OpenTracking } from '../../domain/field/tracking.ts';
import { useUi } from '../ui/UiContext.ts';
import { Outcome, submitted, withKey } from './forms.tsx';
import { useSaving } from './useSaving.ts';

const STARS = [1, 2, 3, 4, 5];

export function DeliveryNote({ tracking }: { tracking: OpenTracking }): ReactElement {
  const { translate } = useUi();
  const { send, state } = useSaving('PUT /track/{company_id}/{external_id}/note');
  return (
    <form
      className="card unlock"
      onSubmit={(event) => send({ ...withKey(), body: { text: submitted(event, 'text') } })}
    >
      <label htmlFor="note">{translate('track.note.label')}</label>
      <input
        id="note"
        name="text"
        maxLength={500}
        defaultValue={tracking.customer_note ?? ''}
        placeholder={translate('track.note.example')}
      />
      <button className="button quiet" type="submit" disabled={state === 'sending'}>
        {translate('track.note.save')}
      </button>
      <Outcome state={state} />
    </form>
  );
}

export function RateDelivery({ tracking: { rating } }: { tracking: OpenTracking }): ReactElement {
  const { translate } = useUi();
  const { send, state } = useSaving('PUT /track/{company_id}/{external_id}/rating');
  const [stars, setStars] = useState(rating?.stars ?? 0);
  return (
    <form
      className="card unlock"
      onSubmit={(event) => send({ ...withKey(), body: { stars, comment: submitted(event, 'comment') } })}
    >
      <h2>{translate('track.rate.title')}</h2>
      <div className="stars">
        {STARS.map((count) => (
          <button
            key={count}
            type="button"
            aria-label={translate('track.rate.stars', { count })}
            aria-pressed={count === stars}
            onClick={() => setStars(count)}
          >
            {count <= stars ? '★' : '☆'}
          </button>
        ))}
      </div>
      {stars > 0 && (
        <>
          <label htmlFor="comment">{translate('track.rate.comment')}</label>
          <input id="comment" name="comment" maxLength={1000} defaultValue={rating?.comment ?? ''} />
          <button className="button" type="submit" disabled={state === 'sending'}>
            {translate('track.rate.send')}
          </button>
        </>
      )}
      <Outcome state={state} />
    </form>
  );
}

export function MessageChoice({ getsMessages }: { getsMessages: boolean }): ReactElement {
  const { translate } = useUi();
  const { send, state } = useSaving('PUT /track/{company_id}/{external_id}/messages');
  return (
    <div className="unlock">
      <button
        className="button quiet"
        type="button"
        disabled={state === 'sending'}
        onClick={() => send({ ...withKey(), body: { wanted: !getsMessages } })}
      >
        {translate(getsMessages ? 'track.messages.stop' : 'track.messages.start')}
      </button>
      <Outcome state={state} />
    </div>
  );
}
