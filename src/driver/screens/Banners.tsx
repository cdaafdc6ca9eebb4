import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { CarriedOrder, DriverDay } from '../../../domain/field/driverDay.ts';
import { firstFew } from '../../../domain/text/firstFew.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { MessagesSheet } from '../route/MessagesSheet.tsx';
import { keep, usePhone } from '../state/phone.ts';
import { record } from '../state/record.ts';
import { useUnread } from '../state/unread.ts';
import { VehicleBanners } from '../vehicle/DailyCheck.tsx';
import { RouteNews } from './RouteNews.tsx';
import { Unsent } from './Unsent.tsx';

/** The office's message reaches the driver on whichever screen they are. */
function NewMessage({ orders }: { orders: CarriedOrder[] }): ReactElement {
  const { translate } = useUi();
  const unreadOf = useUnread();
  const [talkId, setTalkId] = useState<number>();
  const talk = orders.find(({ id }) => id === talkId);
  const unread = orders.find((order) => unreadOf(order) > 0);
  const newestId = unread?.messages.at(-1)?.id;
  useEffect(() => {
    if (newestId) navigator.vibrate?.(200);
  }, [newestId]);
  return (
    <>
      {unread && (
        <button type="button" className="banner news" onClick={() => setTalkId(unread.id)}>
          {translate('driver.new_message', { address: unread.address_line_1 })}
        </button>
      )}
      {talk && <MessagesSheet order={talk} onClose={() => setTalkId(undefined)} />}
    </>
  );
}

/** One banner for each driver who is coming, as one for each order of a van's load would fill the screen. */
function HandOvers({ handOvers }: { handOvers: DriverDay['hand_overs'] }): ReactNode {
  const { translate } = useUi();
  return [...new Set(handOvers.map(({ driver_name }) => driver_name))].map((driver_name) => {
    const numbers = handOvers.filter((each) => each.driver_name === driver_name).map(({ number }) => number);
    const text = numbers.length > 1 ? 'driver.keep_many_for' : 'driver.keep_for';
    return (
      <p key={driver_name} className="banner">
        {translate(text, { number: firstFew(numbers), driver_name })}
      </p>
    );
  });
}

/** Stays until it is tapped, as the stop has gone from the route and nothing else says why. */
function StopNotices({ notices }: { notices: DriverDay['stop_notices'] }): ReactNode {
  const { translate } = useUi();
  const { seenStopId = 0 } = usePhone();
  const unseen = notices.filter(({ id }) => id > seenStopId);
  const newestId = unseen.at(-1)?.id;
  useEffect(() => {
    if (newestId) navigator.vibrate?.(400);
  }, [newestId]);
  if (!newestId) return null;
  return (
    <button type="button" className="banner alarm" onClick={() => keep({ seenStopId: newestId })}>
      {translate('driver.stop.title', { number: firstFew(unseen.map(({ number }) => number)) })}.{' '}
      {translate('driver.stop.why')}
    </button>
  );
}

/** Parcels that the office has replaced with fresh ones are on no stop, and still in the van. */
function GivenUpParcels({ parcels }: { parcels: DriverDay['given_up'] }): ReactNode {
  const { translate } = useUi();
  const [isOpen, setOpen] = useState(false);
  if (parcels.length === 0) return null;
  const title = translate('driver.given_up', { number: firstFew(parcels.map(({ number }) => number)) });
  const handBack = (): Promise<void> =>
    record(
      parcels.map(({ order_id }) => ({ type: 'step', order_id, event: { event_type: 'returned' } })),
    ).then(() => setOpen(false));
  return (
    <>
      <button type="button" className="banner" onClick={() => setOpen(true)}>
        {title}
      </button>
      {isOpen && (
        <Sheet title={translate('driver.kinds.return')} onClose={() => setOpen(false)}>
          <div className="card stack">
            <h3>{title}</h3>
            {parcels.map(({ ticket_id, barcodes }) => (
              <p key={ticket_id}>{barcodes}</p>
            ))}
          </div>
          <Action look="big" onPress={handBack}>
            {translate('driver.handed_back')}
          </Action>
        </Sheet>
      )}
    </>
  );
}

export function Banners({
  day,
  isLocationDenied,
  children,
}: {
  day: DriverDay;
  isLocationDenied: boolean;
  children: ReactNode;
}): ReactNode {
  const { translate } = useUi();
  return (
    <div role="status" className="banners">
      <Unsent />
      {isLocationDenied && <p className="banner">{translate('driver.no_location')}</p>}
      <RouteNews />
      {children}
      {/* A day that an older version kept on the phone has none of these. */}
      <StopNotices notices={day.stop_notices ?? []} />
      <GivenUpParcels parcels={day.given_up ?? []} />
      <HandOvers handOvers={day.hand_overs ?? []} />
      <VehicleBanners day={day} />
      <NewMessage orders={day.orders} />
    </div>
  );
}
