import { Button } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { type QueueName, queuesOf } from '../dispatch/Queue.tsx';
import type { DeskState } from '../dispatch/useDesk.ts';
import { selectOrders } from '../map/selection.ts';
import type { OrderItem } from '../map/useScene.ts';
import { OrderSummary } from './OrderSummary.tsx';
import { TapCard } from './TapCard.tsx';

const FIRST_CARDS = 10;
const MORE_CARDS = 50;

type Group = [name: QueueName, items: OrderItem[]];

/** The board's queues, the most urgent first, with each order in only one. */
export function groupsOf(orders: readonly OrderItem[]): Group[] {
  const { at_risk, held, unassigned } = queuesOf(orders);
  return [
    ['at_risk', at_risk],
    ['held', held.filter(({ state }) => state !== 'on_risk')],
    ['unassigned', unassigned.filter(({ state }) => state !== 'on_risk' && state !== 'on_hold')],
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
  const label = translate(`board.${name}`);
  return (
    <>
      <h2>
        {label} · {items.length}
      </h2>
      <ul aria-label={label}>
        {items.slice(0, most).map((item) => (
          <TapCard
            key={item.id}
            isAtRisk={name === 'at_risk'}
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
    </div>
  );
}
