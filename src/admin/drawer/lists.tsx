import type { ReactElement, ReactNode } from 'react';
import { clickOrder, type Modifiers, type Selecting, selectDriver } from '../map/selection.ts';
import type { DriverItem, OrderItem } from '../map/useScene.ts';
import { DriverLines, OrderLines } from './lines.tsx';
import { useWindow } from './useWindow.ts';

interface Props<T> extends Selecting {
  label: string;
  items: readonly T[];
  empty: string;
}

interface Rows<T> extends Omit<Props<T>, keyof Selecting> {
  kind: 'order' | 'driver';
  rowHeight: number;
  leadId: number | undefined;
  isSelected: (id: number) => boolean;
  onClick: (id: number, keys: Modifiers) => void;
  children: (item: T) => ReactNode;
}

/** Renders only the rows in sight. The page's shortcuts move through them. */
function LongList<T extends OrderItem | DriverItem>(props: Rows<T>): ReactElement {
  const { items, kind, rowHeight } = props;
  const { ref, first, last } = useWindow(
    rowHeight,
    items.map(({ id }) => id),
    props.leadId,
  );
  return (
    <div ref={ref} className="long-list">
      {items.length === 0 && <p className="live-empty">{props.empty}</p>}
      <ul aria-label={props.label} style={{ height: items.length * rowHeight }}>
        {items.slice(first, last).map((item, place) => (
          <li
            key={item.id}
            aria-setsize={items.length}
            aria-posinset={first + place + 1}
            style={{ top: (first + place) * rowHeight, height: rowHeight }}
          >
            <button
              type="button"
              className={`row ${item.state}`}
              aria-pressed={props.isSelected(item.id)}
              {...{ [`data-${kind}`]: item.id }}
              onClick={(event) => props.onClick(item.id, event)}
            >
              {props.children(item)}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function OrderList({
  selection,
  select,
  now,
  ...list
}: Props<OrderItem> & { now: string }): ReactElement {
  return (
    <LongList
      {...list}
      kind="order"
      rowHeight={62}
      leadId={selection.leadId}
      isSelected={(id) => selection.orderIds.has(id)}
      onClick={(id, keys) =>
        select(
          clickOrder(
            selection,
            id,
            keys,
            list.items.map((item) => item.id),
          ),
        )
      }
    >
      {(item) => <OrderLines item={item} now={now} />}
    </LongList>
  );
}

export function DriverList({ selection, select, ...list }: Props<DriverItem>): ReactElement {
  return (
    <LongList
      {...list}
      kind="driver"
      rowHeight={46}
      leadId={selection.driverId}
      isSelected={(id) => selection.driverId === id}
      onClick={(id) => select(selectDriver(id))}
    >
      {(item) => <DriverLines item={item} />}
    </LongList>
  );
}
