import type { ReactElement, ReactNode } from 'react';
import type { DriverDay, Offer } from '../../../domain/field/driverDay.ts';
import { estimateMetres } from '../../../domain/geo/travel.ts';
import { offerPay } from '../../../domain/money/payPlans.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useNow } from '../../ui/useNow.ts';
import { whereAmI } from '../device/useLocation.ts';
import { useTask } from '../parts/Action.tsx';
import { usePhone } from '../state/phone.ts';
import { command } from '../state/sync.ts';

interface CardProps {
  offer: Offer;
  zone: string | undefined;
  secondsLeft?: number;
  children: ReactNode;
}

function OfferCard({ offer, zone, secondsLeft, children }: CardProps): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const here = whereAmI();
  const pay = offerPay(
    offer,
    (amount) => format.money(amount, offer.currency),
    (rate) => translate('driver.an_hour', { rate }),
  );
  const facts = [
    here &&
      offer.pickup_location &&
      translate('driver.to_pickup', {
        distance: format.distance(estimateMetres(here, offer.pickup_location)),
      }),
    translate('driver.trip', { distance: format.distance(offer.distance) }),
    offer.order_count > 1 && translate('driver.order_count', { count: offer.order_count }),
    translate('driver.by', { time: format.moment(offer.deadline_at, zone) }),
  ];
  return (
    <article className="card stack">
      <div className="spread">
        <strong className="figure">{pay || translate('driver.new_offer')}</strong>
        {secondsLeft !== undefined && (
          <span className="tag" role="timer">
            {format.duration(secondsLeft)}
          </span>
        )}
      </div>
      <h3>
        {offer.pickup} → {offer.drop_off}
      </h3>
      <p className="muted">{facts.filter(Boolean).join(' · ')}</p>
      <div className="row">{children}</div>
    </article>
  );
}

type OfferAnswer =
  `POST /api/mobile/v1/${'invitations/{id}/accept' | 'invitations/{id}/decline' | 'marketplace/{id}/claim'}`;

export function Offers({ day, onTaken }: { day: DriverDay; onTaken: () => void }): ReactElement {
  const { translate } = useUi();
  // The countdown goes by the server's clock, whatever the phone's says.
  const now = Date.parse(useNow(1)) + (usePhone().skewMilliseconds ?? 0);
  const secondsLeft = ({ expires_at }: Offer): number =>
    Math.floor((Date.parse(expires_at ?? '') - now) / 1000);
  const offers = day.offers.filter((offer) => secondsLeft(offer) > 0);
  const zone = day.time_zone ?? undefined;
  // One task for the screen, as the card of an offer that was lost is gone by the time we know why.
  const { run, isBusy, failure } = useTask();
  const button = (text: string, operation: OfferAnswer, { id }: Offer, takes = true): ReactElement => (
    <button
      type="button"
      className={takes ? 'big wide' : undefined}
      disabled={isBusy}
      onClick={() => run(() => command(operation, { params: { id } }).then(() => takes && onTaken()))}
    >
      {translate(text)}
    </button>
  );
  return (
    <main className="body">
      <h1>{translate('driver.tabs.offers')}</h1>
      {failure}
      {offers.length + day.marketplace.length === 0 && (
        <p className="muted">{translate(day.clocked_in_at ? 'driver.no_offers' : 'driver.clock_in_first')}</p>
      )}
      {offers.map((offer) => (
        <OfferCard key={offer.id} offer={offer} zone={zone} secondsLeft={secondsLeft(offer)}>
          {button('driver.decline', 'POST /api/mobile/v1/invitations/{id}/decline', offer, false)}
          {button('driver.accept', 'POST /api/mobile/v1/invitations/{id}/accept', offer)}
        </OfferCard>
      ))}
      {day.marketplace.length > 0 && <h2>{translate('driver.marketplace')}</h2>}
      {day.marketplace.map((offer) => (
        <OfferCard key={offer.id} offer={offer} zone={zone}>
          {button('driver.claim', 'POST /api/mobile/v1/marketplace/{id}/claim', offer)}
        </OfferCard>
      ))}
    </main>
  );
}
