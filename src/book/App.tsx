import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { PublicBookingView, PublicPage } from '../../domain/booking/publicBookings.ts';
import { useUi } from '../ui/UiContext.ts';
import { ask } from './ask.ts';
import { Booked } from './Booked.tsx';
import { BookingForm } from './BookingForm.tsx';

function NewBooking({ onBooked }: { onBooked: (booking: PublicBookingView) => void }): ReactNode {
  const { translate } = useUi();
  const [answer, setAnswer] = useState<{ reply?: PublicPage[] }>();
  const [chosen, setChosen] = useState(0);
  useEffect(() => void ask('GET /book').then(setAnswer), []);
  if (!answer) return null;
  const { reply: pages } = answer;
  const page = pages?.[chosen];
  if (!page)
    return (
      <p className="card" role="alert">
        {translate(pages ? 'book.closed' : 'book.offline')}
      </p>
    );
  return (
    <>
      <h1>{translate('book.title')}</h1>
      {pages.length > 1 && (
        <select
          aria-label={translate('book.city')}
          value={chosen}
          onChange={({ target }) => setChosen(Number(target.value))}
        >
          {pages.map(({ id, city_name }, position) => (
            <option key={id} value={position}>
              {city_name}
            </option>
          ))}
        </select>
      )}
      <BookingForm key={page.id} page={page} onBooked={onBooked} />
    </>
  );
}

export function App(): ReactElement {
  const [token, setToken] = useState(location.pathname.split('/')[2]);
  function show(booking: PublicBookingView): void {
    // So that Back, from Stripe, leads to the booking and not to an empty form.
    history.replaceState(null, '', `/book/${booking.token}`);
    setToken(booking.token);
    scrollTo(0, 0);
    if (booking.pay_url) location.assign(booking.pay_url);
  }
  return <main>{token ? <Booked token={token} /> : <NewBooking onBooked={show} />}</main>;
}
