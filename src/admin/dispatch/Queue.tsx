import { Tab, Tabs } from '@mui/material';
import { memo, type ReactElement, type ReactNode, useSyncExternalStore } from 'react';
import { useTranslate } from 'react-admin';
import type { LiveOrder } from '../../../domain/dispatch/board.ts';
import { useWait } from '../../../resources/orders/useWait.ts';
import { OrderList } from '../drawer/lists.tsx';
import type { OrderItem } from '../map/useScene.ts';
import type { DeskState } from './useDesk.ts';

const QUEUES = ['unassigned', 'at_risk', 'held'] as const;
export type QueueName = (typeof QUEUES)[number];

export const queuesOf = (orders: readonly OrderItem[]): Record<QueueName, OrderItem[]> => ({
  unassigned: orders.filter(({ order }) => !order.user_id && !order.ended_at),
  at_risk: orders.filter(({ state }) => state === 'on_risk'),
  held: orders.filter(({ order }) => order.status === 'on_hold'),
});

interface Props {
  desk: DeskState;
  queues: Record<QueueName, OrderItem[]>;
  name: QueueName;
  onChange: (name: QueueName) => void;
}

/** Tabs measure the page whenever they render, so they are kept out of each live update. */
const QueueTabs = memo(function QueueTabs({
  name,
  onChange,
  ...counts
}: Pick<Props, 'name' | 'onChange'> & Record<QueueName, number>): ReactElement {
  const translate = useTranslate();
  const labelOf = (each: QueueName): ReactElement => (
    <span>
      {translate(`board.${each}`)}{' '}
      <span className={each === 'at_risk' && counts.at_risk > 0 ? 'count urgent' : 'count'}>
        {counts[each]}
      </span>
    </span>
  );
  return (
    <Tabs value={name} onChange={(_event, next) => onChange(next)} variant="scrollable" scrollButtons={false}>
      {QUEUES.map((each) => (
        <Tab
          key={each}
          value={each}
          label={labelOf(each)}
          sx={{ px: 0.75, flex: '1 0 auto', fontSize: 12.5 }}
        />
      ))}
    </Tabs>
  );
});

/** Beneath the list, so that no row moves under the pointer when its words change. */
function WhyWaiting({ order }: { order: LiveOrder }): ReactNode {
  const wait = useWait(order);
  return (
    wait && (
      <p className="why-waiting" role="note">
        <b>{order.address_line_1}</b> {wait}
      </p>
    )
  );
}

/** The orders that need a person. A drop here takes an order from its driver. */
export function Queue({
  desk: { drag, scene, selection, select },
  queues,
  name,
  onChange,
}: Props): ReactElement {
  const translate = useTranslate();
  const isAimedAt = useSyncExternalStore(drag.subscribe, () => drag.current()?.move?.driver_id === null);
  const waiting = queues.unassigned.filter(({ order }) => order.status !== 'queued');
  const explained = waiting.find(({ id }) => selection.orderIds.has(id)) ?? waiting[0];
  return (
    <section
      className={isAimedAt ? 'live-pane queue aimed' : 'live-pane queue'}
      aria-label={translate('map.filter.orders')}
      data-unassigned
    >
      <QueueTabs
        {...{ name, onChange }}
        unassigned={queues.unassigned.length}
        at_risk={queues.at_risk.length}
        held={queues.held.length}
      />

      <OrderList
        key={name}
        {...{ selection, select }}
        label={translate(`board.${name}`)}
        items={queues[name]}
        empty={translate(`board.none.${name}`)}
        now={scene.now}
      />
      {name === 'unassigned' && explained && <WhyWaiting order={explained.order} />}
    </section>
  );
}
