import { type ReactElement, useState } from 'react';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from '../parts/Icon.tsx';
import { useUnread } from '../state/unread.ts';
import { MessagesSheet } from './MessagesSheet.tsx';
import { type OrderStop, purposeOf, type Visit } from './visits.ts';

/** Android lets the driver choose their own app for a `geo:` link. An iPhone has no such link. */
function navigationUrl({ stop: { location, address_line_1, postal_code } }: Visit): string {
  const place = encodeURIComponent(
    location ? `${location.lat},${location.lng}` : `${address_line_1} ${postal_code ?? ''}`,
  );
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent)
    ? `https://maps.apple.com/?daddr=${place}`
    : `geo:0,0?q=${place}`;
}

function Contents({ orderStop: { order, job, stop } }: { orderStop: OrderStop }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  // After a partial delivery only the rest goes back, and the basket no longer says what that is.
  const left = order.parcels.filter(({ holder }) => stop.kind !== 'return' || holder !== 'customer');
  const contents =
    left.length < order.parcels.length
      ? left.map(({ barcode }) => barcode)
      : order.items.map(({ name, quantity }) => `${quantity} × ${name}`);
  return (
    <>
      {stop.kind !== 'return' && job.note && <p className="note typed">{job.note}</p>}
      {stop.kind === 'delivery' && job.customer_note && (
        <p className="note typed">{translate('driver.customer_says', { text: job.customer_note })}</p>
      )}
      {stop.kind === 'delivery' && order.cash_due > 0 && (
        <p className="note warn">
          {translate('driver.collect', { amount: format.money(order.cash_due, order.currency) })}
        </p>
      )}
      <p className="muted">
        <strong>{order.number}</strong>
        {[translate('driver.parcel_count', { count: left.length }), ...contents].map((part) => ` · ${part}`)}
      </p>
    </>
  );
}

export function VisitCard({ visit }: { visit: Visit }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const [talkId, setTalkId] = useState<number>();
  const talk = visit.orderStops.find((orderStop) => orderStop.order.id === talkId)?.order;
  const otherTalks = visit.orderStops.slice(1).filter((orderStop) => orderStop.order.messages.length > 0);
  const { stop, order, job } = visit;
  const unread = useUnread()(order);
  const at = (instant: string): string => format.moment(instant, order.time_zone);
  const opens = stop.window_start_at ?? (stop.kind === 'pickup' ? order.ready_at : null);
  const closes = stop.kind === 'delivery' ? order.deadline_at : stop.window_end_at;
  const when = [
    opens && translate('driver.from', { time: at(opens) }),
    closes && translate('driver.by', { time: at(closes) }),
  ];
  const name =
    stop.kind !== 'delivery' && job.place_id === order.place_id
      ? (order.place_name ?? stop.contact_name)
      : stop.contact_name;
  return (
    <article className="card stack">
      <div className="spread">
        <span className={`tag ${stop.kind}`}>{translate(`driver.kinds.${purposeOf(visit)}`)}</span>
        <strong>{when.filter(Boolean).join(' · ')}</strong>
      </div>
      <div>
        <h1>{stop.address_line_1}</h1>
        <p>
          {[job.address_line_2, stop.postal_code, name !== stop.address_line_1 && name]
            .filter(Boolean)
            .join(' · ')}
        </p>
      </div>
      {order.status === 'order_cancelled' && <p className="note warn">{translate('driver.cancelled')}</p>}
      {visit.orderStops.map((orderStop) => (
        <Contents key={orderStop.order.id} orderStop={orderStop} />
      ))}
      <div className="row tiles">
        <a className="button" href={navigationUrl(visit)} target="_blank" rel="noreferrer">
          <Icon name="navigate" />
          {translate('driver.navigate')}
        </a>
        {job.phone && (
          <a className="button" href={`tel:${job.phone}`}>
            <Icon name="call" />
            {translate('driver.call')}
          </a>
        )}
        <button type="button" onClick={() => setTalkId(order.id)}>
          <Icon name="message" />
          {translate('driver.office')}
          {unread > 0 && <span className="count">{unread}</span>}
        </button>
      </div>
      {otherTalks.map(({ order: { id, number, messages } }) => (
        <button key={id} type="button" onClick={() => setTalkId(id)}>
          <Icon name="message" />
          {translate('driver.office')} · {number} ({messages.length})
        </button>
      ))}
      {talk && <MessagesSheet order={talk} onClose={() => setTalkId(undefined)} />}
    </article>
  );
}
