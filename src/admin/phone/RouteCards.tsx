import BackIcon from '@mui/icons-material/ArrowBack';
import { IconButton } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import type { LaneStop } from '../../../domain/dispatch/board.ts';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { ContactButtons } from '../../../resources/drivers/DriverContact.tsx';
import { joined } from '../../../resources/orders/wordsOf.ts';
import { useFormat } from '../../ui/format.ts';
import { LaneDriver } from '../dispatch/Lane.tsx';
import type { DeskState } from '../dispatch/useDesk.ts';
import { placeOf, useAlarmWords } from '../drawer/lines.tsx';
import { selectOrders } from '../map/selection.ts';
import type { DriverItem } from '../map/useScene.ts';
import { TapCard } from './TapCard.tsx';

function StopCard({
  desk: { scene, selection, select },
  stop,
  place,
}: {
  desk: DeskState;
  stop: LaneStop;
  place: number;
}): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const why = useAlarmWords(scene.now);
  const item = scene.orderById.get(stop.order_id);
  if (!item) return null;
  const { order, state } = item;
  const isAtRisk = state === 'on_risk' && stop.kind !== 'pickup';
  return (
    <TapCard
      {...{ isAtRisk, place }}
      isSelected={selection.jobId === stop.job_id}
      onClick={() => select({ ...selectOrders([order.id]), jobId: stop.job_id })}
    >
      <div className="beside">
        <span className={`place ${stop.kind}`}>{place}</span>
        <div className="grow">
          <b>{placeOf(order, stop)}</b>
          <div className="muted">
            {joined([
              translate(`runs.kinds.${stop.kind}`),
              order.number,
              order.status === 'on_hold' && translate('status.on_hold'),
            ])}
          </div>
          {isAtRisk && <div className="alarm">{why(order)}</div>}
        </div>
        <span>{stop.eta_at && format.time(stop.eta_at, order.time_zone)}</span>
      </div>
    </TapCard>
  );
}

/** What one driver has left to do, in order. */
export function RouteCards({ desk, item }: { desk: DeskState; item: DriverItem }): ReactElement {
  const translate = useTranslate();
  const stops = desk.scene.routes.get(item.id) ?? [];
  return (
    <>
      <div className="beside route-head">
        <IconButton component={Link} to="?tab=drivers" aria-label={translate('ra.action.back')}>
          <BackIcon />
        </IconButton>
        <div className="grow">
          <LaneDriver item={item} now={desk.scene.now} />
        </div>
        <ContactButtons driverId={item.id} />
      </div>
      <div className="cards">
        {stops.length === 0 && <EmptyState text={translate('phone.no_stops')} />}
        <ul aria-label={translate('phone.route')}>
          {stops.map((stop, index) => (
            <StopCard key={stop.job_id} desk={desk} stop={stop} place={index + 1} />
          ))}
        </ul>
      </div>
    </>
  );
}
