import { Button } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { queuesOf } from '../dispatch/Queue.tsx';
import type { DeskState } from '../dispatch/useDesk.ts';
import { selectOrders } from '../map/selection.ts';
import type { OrderItem } from '../map/useScene.ts';
import { OrderSummary } from './OrderSummary.tsx';
import { TapCard } from './TapCard.tsx';

const FIRST_CARDS = 10;
const MORE_CARDS = 50;

type Group = [label: string, items: OrderItem[]];

const isCalm = ({ state }: OrderItem): boolean => state !== 'on_risk' && state !== 'on_hold';
const isPreOrder = (item: OrderItem): boolean => isCalm(item) && item.order.status === 'queued';

/** The board's queues, the most urgent first, with each order in only one. Pre-orders wait for a plan, and not for a person. */
export function groupsOf(orders: readonly OrderItem[]): Group[] {
  const { at_risk, held, unassigned } = queuesOf(orders);
  return [
    ['board.at_risk', at_risk],
    ['status.on_hold', held.filter(({ state }) => state !== 'on_risk')],
    ['board.unassigned', unassigned.filter((item) => isCalm(item) && !isPreOrder(item))],
  ];
}

function Cards({
  desk: { scene, selection, select },
  group: [name, items],
}: {
  desk: DeskState;
  group: Group;
}): ReactNode {
  const translate = useTranslate();
  const [most, setMost] = useState(FIRST_CARDS);
  if (items.length === 0) return null;
  const label = translate(name);
  return (
    <>
      <h2>
        {label} · {items.length}
      </h2>
      <ul aria-label={label}>
        {items.slice(0, most).map((item) => (
          <TapCard
            key={item.id}
            isAtRisk={item.state === 'on_risk'}
            isSelected={selection.orderIds.has(item.id)}
            onClick={() => select(selectOrders([item.id]))}
          >
            <OrderSummary item={item} now={scene.now} />
          </TapCard>
        ))}
      </ul>
      {items.length > most && (
        <Button fullWidth onClick={() => setMost(most + MORE_CARDS)}>
          {translate('board.more', { count: items.length - most })}
        </Button>
      )}
    </>
  );
}

export function ToDo({ desk, groups }: { desk: DeskState; groups: Group[] }): ReactElement {
  const translate = useTranslate();
  return (
    <div className="cards">
      {groups.every(([, items]) => items.length === 0) && <EmptyState text={translate('phone.all_well')} />}
      {groups.map((group) => (
        <Cards key={group[0]} desk={desk} group={group} />
      ))}
      <Cards
        desk={desk}
        group={['orders.views.pre_orders', queuesOf(desk.scene.picked.orders).unassigned.filter(isPreOrder)]}
      />
    </div>
  );
}
