import { type FormEvent, type ReactElement, useState } from 'react';
import type { PublicAddress, PublicBookingView, PublicPage } from '../../domain/booking/publicBookings.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { AddressField } from './AddressField.tsx';
import { ask, type Failure } from './ask.ts';
import { Field } from './Field.tsx';
import { PayPart } from './PayPart.tsx';
import { PersonPart, peopleIn } from './PeopleParts.tsx';
import { Summary } from './Summary.tsx';
import { useQuote } from './useQuote.ts';
import { slotShown, type When, WhenPart } from './WhenPart.tsx';

/** `randomUUID` needs HTTPS, which a firm's own network may lack. */
const newRequestId = (): string => crypto.getRandomValues(new BigUint64Array(3)).join('-');

const SHOWN_IN_PLACE = /^(pickup|delivery|parcels|weight|job_at|window_start_at|(sender|recipient)\..*)$/;

interface Props {
  page: PublicPage;
  onBooked: (booking: PublicBookingView) => void;
}

export function BookingForm({ page, onBooked }: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { id, time_zone: zone, services } = page;
  const [pickup, setPickup] = useState<PublicAddress>();
  const [delivery, setDelivery] = useState<PublicAddress>();
  const [goods, setGoods] = useState({ parcels: '1', kilograms: '1', service_id: services[0]?.id });
  const [when, setWhen] = useState<When>({});
  const [payment, setPayment] = useState(page.payments[0] ?? 'card');
  const [request_id] = useState(newRequestId);
  const [sent, setSent] = useState<{ isBusy?: boolean; failure?: Failure }>({});

  const [parcels, weight] = [Number(goods.parcels), Math.round(Number(goods.kilograms) * 1000)];
  const trip =
    pickup && delivery && parcels > 0 && weight > 0
      ? { pickup, delivery, parcels, weight, service_id: goods.service_id, ...when }
      : undefined;
  const { quote, isCurrent, askAgain, failure: unquoted } = useQuote(id, trip);
  const failure = unquoted ?? sent.failure;
  const faults = failure?.errors ?? {};

  function changeDelivery(address?: PublicAddress): void {
    setDelivery(address);
    // Another part of town may have other slots.
    if (when.slot) setWhen({});
  }

  async function book(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (!trip || !quote || !isCurrent) return askAgain();
    setSent({ isBusy: true });
    const people = peopleIn(new FormData(event.currentTarget));
    const booking = {
      ...trip,
      ...people,
      slot: slotShown(quote, when),
      payment,
      request_id,
      total: quote.total,
    };
    const answer = await ask('POST /book/{id}', { params: { id }, body: { booking } });
    if (answer.reply) return onBooked(answer.reply);
    setSent({ failure: answer.failure });
    if (answer.failure?.errors?.window_start_at) setWhen({});
    if (answer.failure?.message) askAgain();
  }

  const [cause] = Object.entries(faults);
  const lastWord = failure && (cause?.[1] ?? failure.message ?? translate('book.offline'));
  const timeFault = faults.job_at ?? faults.window_start_at;
  return (
    <form onSubmit={book} onChange={() => sent.failure && setSent({})}>
      <div className="card">
        <AddressField
          pageId={id}
          label={translate('book.from')}
          fault={faults.pickup}
          onAddress={setPickup}
        />
        <AddressField
          pageId={id}
          label={translate('book.to')}
          fault={faults.delivery}
          onAddress={changeDelivery}
        />
        <div className="pair">
          <Field
            label={translate('book.parcels')}
            fault={faults.parcels}
            type="number"
            required
            min={1}
            max={20}
            value={goods.parcels}
            onChange={({ target }) => setGoods({ ...goods, parcels: target.value })}
          />
          <Field
            label={translate('book.weight')}
            fault={faults.weight}
            type="number"
            required
            min={0.01}
            step="any"
            value={goods.kilograms}
            onChange={({ target }) => setGoods({ ...goods, kilograms: target.value })}
          />
        </div>
        {services.length > 1 && (
          <select
            aria-label={translate('book.service')}
            value={goods.service_id}
            onChange={({ target }) => {
              setGoods({ ...goods, service_id: Number(target.value) });
              if (when.slot) setWhen({});
            }}
          >
            {services.map((each) => (
              <option key={each.id} value={each.id}>
                {each.name}
              </option>
            ))}
          </select>
        )}
        {!quote && !failure && <small>{translate(trip ? 'book.pricing' : 'book.see_price')}</small>}
        {!quote && failure && (timeFault || !SHOWN_IN_PLACE.test(cause?.[0] ?? '')) && (
          <>
            <p role="alert">{lastWord}</p>
            <button type="submit" className="quiet">
              {translate('book.try_again')}
            </button>
          </>
        )}
      </div>
      {quote && (
        <>
          <fieldset className="card">
            <legend>{translate('book.when')}</legend>
            <WhenPart quote={quote} zone={zone} when={when} onChange={setWhen} />
            {timeFault && <p role="alert">{timeFault}</p>}
          </fieldset>
          <div className="card" aria-busy={!isCurrent} aria-live="polite">
            <Summary
              of={quote}
              zone={zone}
              more={[
                ['book.from', quote.pickup],
                ['book.to', quote.delivery],
                [quote.distance_estimated ? 'book.about' : 'book.by_road', format.distance(quote.distance)],
              ]}
            />
          </div>
          <PersonPart who="sender" faults={faults} />
          <PersonPart who="recipient" faults={faults} />
          <fieldset className="card">
            <legend>{translate('book.payment')}</legend>
            <PayPart page={page} payment={payment} onChange={setPayment} />
            {lastWord && <p role="alert">{lastWord}</p>}
            <button type="submit" className="main" disabled={sent.isBusy || (!isCurrent && !failure)}>
              {translate(`book.submit.${payment}`, { total: format.money(quote.total, quote.currency) })}
            </button>
          </fieldset>
        </>
      )}
    </form>
  );
}
