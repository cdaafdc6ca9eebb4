import MoreIcon from '@mui/icons-material/MoreVert';
import { type ReactElement, type ReactNode, useSyncExternalStore } from 'react';
import { useCity } from '../../../dataProviders/cities.ts';
import { isAssignment } from '../../../dataProviders/dispatch.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { joined } from '../../../resources/orders/wordsOf.ts';
import { useFormat } from '../../ui/format.ts';
import { initialsOf } from '../../ui/initialsOf.ts';
import { StatusIcon } from '../../ui/StatusChip.tsx';
import { useUi } from '../../ui/UiContext.ts';
import { DriverLines, placeOf, useAlarmWords } from '../drawer/lines.tsx';
import { clickOrder, selectDriver } from '../map/selection.ts';
import type { DriverItem } from '../map/useScene.ts';
import { LaneContact } from '../talk/LaneContact.tsx';
import type { Dragging } from './Drag.ts';
import { type Axis, type Chip, chipsOf } from './laneLayout.ts';
import type { DeskState } from './useDesk.ts';

function Stop({ chip: { stop, left, width }, desk }: { chip: Chip; desk: DeskState }): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  const { scene, selection, select } = desk;
  const why = useAlarmWords(scene.now);
  const item = scene.orderById.get(stop.order_id);
  if (!item) return null;
  const { order, state } = item;
  const place = placeOf(order, stop);
  const label = joined([
    `${translate(`runs.kinds.${stop.kind}`)} ${order.number}`,
    place,
    stop.eta_at && format.time(stop.eta_at, order.time_zone),
    state === 'on_risk' ? why(order) : translate(`status.${order.status}`),
  ]);
  return (
    <button
      type="button"
      className={joined(['stop', stop.kind, state, order.status === 'assigned' && 'unaccepted'], ' ')}
      style={{ left, width }}
      title={label}
      aria-label={label}
      aria-pressed={selection.orderIds.has(order.id)}
      data-order={order.id}
      data-job={stop.job_id}
      onClick={(event) => select({ ...clickOrder(selection, order.id, event), jobId: stop.job_id })}
    >
      {stop.kind === 'pickup' ? (
        <StatusIcon status="pickup_arrived" size={12} />
      ) : (
        <span>{stop.kind === 'return' ? `↩ ${place}` : place}</span>
      )}
    </button>
  );
}

/** The driver's lines, or the break that they are on. */
export function LaneDriver({ item, now }: { item: DriverItem; now: Instant }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { name, city_id, break_until } = item.driver;
  const zone = useCity(city_id)?.time_zone;
  if (!break_until || break_until <= now) return <DriverLines item={item} />;
  const text = translate('talk.on_break', { time: format.time(break_until, zone) });
  return (
    <div className="driver-lines" title={text}>
      <span className="avatar" aria-hidden="true" style={{ background: 'var(--tone-waiting)' }}>
        {initialsOf(name)}
      </span>
      <div className="lines">
        <b className="clip">{name}</b>
        <div className="clip muted">{text}</div>
      </div>
    </div>
  );
}

/** Where a drag would land in this lane: anywhere, at the end, or before a job. */
function landingIn(driverId: number, dragging: Dragging | null): 'lane' | 'end' | number | null {
  const { move, target } = dragging ?? {};
  if (!move || move.driver_id !== driverId || !target || target === 'unassigned') return null;
  return isAssignment(move) ? 'lane' : (target.beforeJobId ?? 'end');
}

interface Props {
  item: DriverItem;
  desk: DeskState;
  axis: Axis;
  top: number;
  isLit: boolean;
  onMenu: (anchor: HTMLElement) => void;
}

export function Lane({ item, desk, axis, top, isLit, onMenu }: Props): ReactElement {
  const { translate } = useUi();
  const { drag, scene, select } = desk;
  const landing = useSyncExternalStore(drag.subscribe, () => landingIn(item.id, drag.current()));
  const chips = chipsOf(scene.routes.get(item.id) ?? [], axis);
  const last = chips.at(-1);
  const end = last ? last.left + last.width : 0;
  const caret = landing === 'end' ? end + 2 : chips.find(({ stop }) => stop.job_id === landing)?.left;
  return (
    <li
      className={joined(['lane', isLit && 'lit', landing && 'aimed'], ' ')}
      style={{ top }}
      aria-label={item.driver.name}
      data-driver={item.id}
    >
      <div className="lane-head">
        <button
          type="button"
          className="lane-driver"
          aria-pressed={isLit}
          onClick={() => select(selectDriver(item.id))}
        >
          <LaneDriver item={item} now={scene.now} />
        </button>
        <LaneContact driver={item.driver} />
        <button
          type="button"
          className="lane-menu"
          aria-haspopup="menu"
          aria-label={translate('board.driver_menu', { driver: item.driver.name })}
          onClick={({ currentTarget }) => onMenu(currentTarget)}
        >
          <MoreIcon fontSize="small" />
        </button>
      </div>
      <div className="lane-track" style={{ width: Math.max(axis.width, end + 20) }}>
        {last && <i className="lane-road" style={{ width: last.left }} />}
        {chips.map((chip) => (
          <Stop key={chip.stop.job_id} chip={chip} desk={desk} />
        ))}
        {caret !== undefined && <i className="lane-caret" style={{ left: caret - 3 }} />}
      </div>
    </li>
  );
}
