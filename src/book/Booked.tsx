import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { PublicBookingView } from '../../domain/booking/publicBookings.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { ask, type Failure } from './ask.ts';
import { Summary } from './Summary.tsx';

const UNPAID_MILLISECONDS = 3000;
const OTHER_MILLISECONDS = 30_000;

interface Answer {
  reply?: PublicBookingView;
  failure?: Failure;
}

interface Props {
  booking: PublicBookingView;
  onAnswer: (answer: Answer) => void;
}

function CancelButton({
  booking: { token, cancel_refund: refund, currency, state, payment },
  onAnswer,
}: Props): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  const [step, setStep] = useState<'idle' | 'asking' | 'sending'>('idle');
  if (refund === null) return null;
  if (step === 'idle')
    return (
      <button type="button" className="quiet" onClick={() => setStep('asking')}>
        {translate('book.cancel')}
      </button>
    );

  async function cancel(): Promise<void> {
    setStep('sending');
    onAnswer(await ask('POST /booked/{token}/cancel', { params: { token }, body: { refund: refund ?? 0 } }));
    setStep('idle');
  }
  const isPaid = state === 'booked' && payment === 'card';
  return (
    <>
      <p>
        {translate(isPaid ? 'book.cancel_refunds' : 'book.cancel_costs_nothing', {
          refund: format.money(refund, currency),
        })}
      </p>
      <div className="pair">
        <button type="button" className="quiet" onClick={() => setStep('idle')}>
          {translate('book.keep')}
        </button>
        <button type="button" className="main" disabled={step === 'sending'} onClick={cancel}>
          {translate('book.yes_cancel')}
        </button>
      </div>
    </>
  );
}

function PayButton({ booking: { token, total, currency }, onAnswer }: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  async function pay(): Promise<void> {
    const answer = await ask('POST /booked/{token}/checkout', { params: { token } });
    if (answer.reply?.pay_url) location.assign(answer.reply.pay_url);
    else
      onAnswer(
        answer.reply?.state === 'unpaid' ? { failure: { message: translate('book.cards_down') } } : answer,
      );
  }
  return (
    <button type="button" className="main" onClick={pay}>
      {translate('book.pay', { total: format.money(total, currency) })}
    </button>
  );
}

export function Booked({ token }: { token: string }): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  const [booking, setBooking] = useState<PublicBookingView>();
  const [failure, setFailure] = useState<Failure>();
  const isUnpaid = booking?.state === 'unpaid';

  useEffect(() => {
    async function look(): Promise<void> {
      const { reply, failure: cause } = await ask('GET /booked/{token}', { params: { token } });
      setBooking((known) => reply ?? known);
      setFailure((known) => (known?.message ? known : cause));
    }
    look();
    const timer = setInterval(look, isUnpaid ? UNPAID_MILLISECONDS : OTHER_MILLISECONDS);
    return () => clearInterval(timer);
  }, [token, isUnpaid]);

  async function onAnswer({ reply, failure: cause }: Answer): Promise<void> {
    setFailure(cause);
    setBooking(reply ?? (await ask('GET /booked/{token}', { params: { token } })).reply ?? booking);
  }

  const cause =
    failure?.status === 404
      ? translate('book.no_such')
      : failure && (failure.message ?? translate('book.offline'));
  const alert = cause && <p role="alert">{cause}</p>;
  if (!booking) return alert && <div className="card">{alert}</div>;

  const {
    state,
    payment,
    number,
    tracking_url,
    held_until,
    time_zone: zone,
    refund,
    total,
    currency,
  } = booking;
  // Having come back from Stripe proves nothing, and only holds back the button.
  const standing = isUnpaid && location.search === '?returned' ? 'confirming' : state;
  const words = { total: format.money(total, currency), time: held_until && format.time(held_until, zone) };
  return (
    <>
      <div className="card">
        <h1>{translate(`book.states.${standing}.title`)}</h1>
        <p>{translate(`book.states.${standing}.${state === 'booked' ? payment : 'text'}`, words)}</p>
        {refund > 0 && <p>{translate('book.refund', { refund: format.money(refund, currency) })}</p>}
        {standing === 'unpaid' && <PayButton booking={booking} onAnswer={onAnswer} />}
        {tracking_url && state !== 'cancelled' && (
          <a className="main" href={tracking_url}>
            {translate('book.track')}
          </a>
        )}
      </div>
      <div className="card">
        <Summary of={booking} zone={zone} more={[['book.number', number]]} />
        {alert}
        {standing !== 'confirming' && <CancelButton booking={booking} onAnswer={onAnswer} />}
      </div>
      <a className="quiet" href="/book">
        {translate('book.another')}
      </a>
    </>
  );
}
