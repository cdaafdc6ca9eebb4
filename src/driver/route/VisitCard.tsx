import { type ReactElement, useState } from 'react';
import { sum } from '../../../domain/collections/lists.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { firstFew } from '../../../domain/text/firstFew.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from '../parts/Icon.tsx';
import { fareAt } from '../proofs/proofForm.ts';
import { usePhone } from '../state/phone.ts';
import { useUnread } from '../state/unread.ts';
import { DoorNoteSheet, doorNoteOf } from './DoorNoteSheet.tsx';
import { isLeavable, leaveAskedAt } from './leave.ts';
import { MessagesSheet } from './MessagesSheet.tsx';
import { useStopNumbers } from './stopNumbers.ts';
import { useCutOff } from './useCutOff.ts';
import { nameAt, type OrderStop, parcelsOf, purposeOf, type Visit } from './visits.ts';

/** Android lets the driver choose their own app for a `geo:` link. An iPhone has no such link. */
function navigationUrl({ stop: { location, address_line_1, postal_code } }: Visit): string {
  const place = encodeURIComponent(
    location ? `${location.lat},${location.lng}` : `${address_line_1} ${postal_code ?? ''}`,
  );
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent)
    ? `https://maps.apple.com/?daddr=${place}`
    : `geo:0,0?q=${place}`;
}

const unique = (texts: (string | null | false)[]): string[] => [
  ...new Set(texts.flatMap((text) => text || [])),
];

/** Of all its orders, each said once. */
function Notes({ day, visit }: { day: DriverDay; visit: Visit }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { stop, order, orderStops } = visit;
  const door = doorNoteOf(day, visit);
  const cash = sum(orderStops.map((each) => (stop.kind === 'delivery' ? each.order.cash_due : fareAt(each))));
  function wishOf(orderStop: OrderStop): string | null {
    const { leave } = orderStop.job;
    if (!leave) return null;
    const wish = isLeavable(orderStop, leave) ? `driver.leave.asked.${leave.with}` : 'driver.leave.not_now';
    const whose = orderStops.length > 1 && !leaveAskedAt(visit) ? `${orderStop.order.number} · ` : '';
    return whose + translate(wish, { text: leave.text });
  }
  const notes = unique([
    ...orderStops.map(wishOf),
    door && translate('driver.door.says', { text: door }),
    ...orderStops.map(({ job }) => stop.kind !== 'return' && job.note),
    ...orderStops.map(
      ({ job }) =>
        stop.kind === 'delivery' &&
        job.customer_note &&
        translate('driver.customer_says', { text: job.customer_note }),
    ),
  ]);
  return (
    <>
      {orderStops.length === 1 && order.status === 'order_cancelled' && (
        <p className="note warn">{translate('driver.cancelled')}</p>
      )}
      {cash > 0 && (
        <p className="note warn">
          {translate('driver.collect', { amount: format.money(cash, order.currency) })}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} className="note typed">
          {note}
        </p>
      ))}
    </>
  );
}

/** More than these are a load, which its own sheet lists. */
const MOST_NAMED = 3;

function Goods({ visit }: { visit: Visit }): ReactElement {
  const { translate } = useUi();
  const { stop, orderStops } = visit;
  const count = translate('driver.parcel_count', { count: parcelsOf(visit).length });
  function contentsOf(orderStop: OrderStop): string[] {
    const { number, parcels, items } = orderStop.order;
    const own = parcelsOf({ orderStops: [orderStop] });
    // Of a part of an order, the basket no longer says what it is.
    if (stop.kind === 'return' || own.length < parcels.length) return own.map(({ barcode }) => barcode);
    return [number, ...items.map(({ name, quantity }) => `${quantity} × ${name}`)];
  }
  const contents =
    orderStops.length > MOST_NAMED
      ? [translate('driver.order_count', { count: orderStops.length })]
      : orderStops.flatMap(contentsOf);
  return (
    <p>
      <strong>{count}</strong> <span className="muted">· {contents.join(' · ')}</span>
    </p>
  );
}

function useWhen({ stop, order }: Visit): string {
  const { translate } = useUi();
  const format = useFormat();
  const at = (instant: string): string => format.moment(instant, order.time_zone);
  const opens = stop.window_start_at ?? (stop.kind === 'pickup' ? order.ready_at : null);
  const closes = stop.kind === 'delivery' ? order.deadline_at : stop.window_end_at;
  if (opens && closes) return `${at(opens)} – ${format.time(closes, order.time_zone)}`;
  return (
    (opens && translate('driver.from', { time: at(opens) })) ??
    (closes && translate('driver.by', { time: at(closes) })) ??
    ''
  );
}

export function VisitCard({ day, visit }: { day: DriverDay; visit: Visit }): ReactElement {
  const { translate } = useUi();
  const unreadOf = useUnread();
  const [talkId, setTalkId] = useState<number>();
  const [isNoting, setNoting] = useState(false);
  const { end, isCut, showEnd } = useCutOff();
  const { stop, order, job, orderStops } = visit;
  const talk = orderStops.find((each) => each.order.id === talkId)?.order;
  const otherTalks = orderStops.slice(1).filter((each) => each.order.messages.length > 0);
  const number = useStopNumbers(day)[order.id];
  const isChanged = usePhone().news?.some(({ order_id }) =>
    orderStops.some((each) => each.order.id === order_id),
  );
  const names = unique(orderStops.map(nameAt)).filter((name) => name !== stop.address_line_1);
  const phoneNumber = orderStops.find((each) => each.job.phone)?.job.phone;
  return (
    <article className="card stack visit">
      <div className="spread">
        <span className={`tag ${stop.kind}`}>
          {stop.kind === 'delivery'
            ? translate('driver.stop_number', { number })
            : translate(`driver.kinds.${purposeOf(visit)}`)}
        </span>
        {isChanged && <span className="tag warn">{translate('driver.news.mark')}</span>}
        <strong>{useWhen(visit)}</strong>
      </div>
      <div>
        <h1>{stop.address_line_1}</h1>
        {job.address_line_2 && <h2>{job.address_line_2}</h2>}
        <p>
          {firstFew(names)}
          {names.length > 0 && stop.postal_code && ' · '}
          <span className="whole">{stop.postal_code}</span>
        </p>
      </div>
      <Goods visit={visit} />
      <Notes day={day} visit={visit} />
      <div ref={end} className="end" />
      <div className="row tiles actions">
        {isCut && (
          <button type="button" className="more" onClick={showEnd}>
            {translate('driver.more_below')}
          </button>
        )}
        <a className="button" href={navigationUrl(visit)} target="_blank" rel="noreferrer">
          <Icon name="navigate" />
          {translate('driver.navigate')}
        </a>
        {phoneNumber && (
          <a className="button" href={`tel:${phoneNumber}`}>
            <Icon name="call" />
            {translate('driver.call')}
          </a>
        )}
        <button type="button" onClick={() => setTalkId(order.id)}>
          <Icon name="message" />
          {translate('driver.office')}
          {unreadOf(order) > 0 && <span className="count">{unreadOf(order)}</span>}
        </button>
        {job.main && stop.kind !== 'return' && (
          <button type="button" onClick={() => setNoting(true)}>
            <Icon name="door" />
            {translate('driver.door.button')}
          </button>
        )}
      </div>
      {otherTalks.map(({ order: { id, number: code, messages } }) => (
        <button key={id} type="button" onClick={() => setTalkId(id)}>
          <Icon name="message" />
          {translate('driver.office')} · {code} ({messages.length})
        </button>
      ))}
      {talk && <MessagesSheet order={talk} onClose={() => setTalkId(undefined)} />}
      {isNoting && <DoorNoteSheet day={day} visit={visit} onClose={() => setNoting(false)} />}
    </article>
  );
}
