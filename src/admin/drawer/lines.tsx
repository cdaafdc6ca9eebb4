import MessageIcon from '@mui/icons-material/MarkChatUnread';
import type { ReactElement, ReactNode } from 'react';
import { positions } from '../../../dataProviders/liveDrivers.ts';
import type { LaneStop, LiveOrder } from '../../../domain/dispatch/board.ts';
import { delayOf } from '../../../domain/orders/lateness.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { joined } from '../../../resources/orders/wordsOf.ts';
import { useFormat } from '../../ui/format.ts';
import { initialsOf } from '../../ui/initialsOf.ts';
import { StatusIcon } from '../../ui/StatusChip.tsx';
import { statusColour } from '../../ui/statusLook.ts';
import { useUi } from '../../ui/UiContext.ts';
import { colourOf, STALE_SECONDS } from '../map/states.ts';
import type { DriverItem, OrderItem } from '../map/useScene.ts';

/** Words why an order needs a person: how late it is or will be, and each other risk. */
export function useAlarmWords(now: Instant): (order: LiveOrder) => string {
  const { translate } = useUi();
  const format = useFormat();
  return (order) => {
    const delay = delayOf(order, now);
    const time = delay && format.duration(delay.seconds);
    const risks = order.risks.filter((risk) => !(delay && risk === 'late'));
    return joined([
      delay && translate(delay.isForecast ? 'orders.will_be_late' : 'orders.late', { time }),
      ...risks.map((risk) => translate(`risks.${risk}`)),
    ]);
  };
}

export function OrderLines({ item: { order, state }, now }: { item: OrderItem; now: Instant }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const why = useAlarmWords(now);
  const isPlaced = order.location && order.pickup_location;
  const alarm = joined([state === 'on_risk' && why(order), !isPlaced && translate('orders.no_pin')]);
  const eta = order.eta_at && translate('board.eta', { time: format.time(order.eta_at, order.time_zone) });
  const left = (Date.parse(order.deadline_at) - Date.parse(now)) / 1000;
  const timeLeft =
    left >= 60 && !order.ended_at && translate('board.time_left', { time: format.duration(left) });
  return (
    <div className="lines">
      <div className="line">
        <b className="clip">{order.address_line_1}</b>
        {order.unread_messages > 0 && (
          <MessageIcon
            color="primary"
            sx={{ fontSize: 15, alignSelf: 'center' }}
            titleAccess={translate('orders.messages.unread', { smart_count: order.unread_messages })}
          />
        )}
        <span className="end">{format.moment(order.deadline_at, order.time_zone)}</span>
      </div>
      <div className="line">
        <span className="status" style={{ color: statusColour(order.status) }}>
          <StatusIcon status={order.status} size={12} /> {translate(`status.${order.status}`)}
        </span>
        <span className="clip">{order.pickup_name ?? order.pickup_address}</span>
      </div>
      <div className="line muted">
        <span className="clip">
          {alarm && <span className="alarm">{alarm}</span>}
          {alarm && order.driver_name && ' · '}
          {joined([
            order.driver_name,
            !alarm && (eta || timeLeft),
            order.marketplace && translate('board.marketplace'),
          ])}
        </span>
        <span className="end">{order.number}</span>
      </div>
    </div>
  );
}

/** How old the driver's position is, as of this render. */
function PositionAge({ driverId }: { driverId: number }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const at = positions.get(driverId)?.recorded_at;
  const age = at ? Math.max(0, Date.now() - Date.parse(at)) / 1000 : Number.POSITIVE_INFINITY;
  return (
    <span className={age > STALE_SECONDS ? 'warning' : undefined} title={translate('map.position_age')}>
      {at ? translate('map.ago', { time: format.duration(age) }) : translate('map.no_position')}
    </span>
  );
}

export function DriverLines({ item: { id, driver, state, orderCount } }: { item: DriverItem }): ReactNode {
  const { translate } = useUi();
  return (
    <div className="driver-lines">
      <span className="avatar" aria-hidden="true" style={{ background: colourOf(state) }}>
        {initialsOf(driver.name)}
      </span>
      <div className="lines">
        <b className="clip">{driver.name}</b>
        <div className="clip muted">
          {state === 'busy'
            ? translate('assign.order_count', { smart_count: orderCount })
            : translate(`map.state.${state}`)}
          {' · '}
          <PositionAge driverId={id} />
        </div>
      </div>
    </div>
  );
}

/** Where the driver goes for this stop. */
export const placeOf = (order: LiveOrder | undefined, { kind }: LaneStop): string | null | undefined =>
  kind === 'delivery' ? order?.address_line_1 : (order?.pickup_name ?? order?.pickup_address);
