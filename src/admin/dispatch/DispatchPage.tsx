import { type ReactElement, useState } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useIsPhone } from '../../../resources/common/layout/useIsPhone.ts';
import { CreateOrderButton } from '../../../resources/orders/CreateOrderButton.tsx';
import { Drawer, DrawerButton } from '../drawer/Drawer.tsx';
import { FilterButton } from '../map/FilterButton.tsx';
import { matching } from '../map/filters.ts';
import { LiveMap } from '../map/LiveMap.tsx';
import { type Cast, type Scene, workingIn } from '../map/useScene.ts';
import { PhoneDispatch } from '../phone/PhoneDispatch.tsx';
import { BoardDay } from './BoardDay.tsx';
import { Desk } from './Desk.tsx';
import { Lanes } from './Lanes.tsx';
import { Queue, type QueueName, queuesOf } from './Queue.tsx';
import { SelectionBar } from './SelectionBar.tsx';
import { useDesk } from './useDesk.ts';

/** A search narrows the orders or the lanes, whichever it finds anything in, so that the other is still there to drag to. */
function found(scene: Scene, query: string): Cast {
  const { picked } = scene;
  const working = workingIn(scene);
  const matches = matching(query);
  const orders = picked.orders.filter(({ order }) => matches(order));
  const named = working.filter(({ driver }) => matches(driver));
  if (named.length > 0)
    return { orders: orders.some(({ order }) => !order.user_id) ? orders : picked.orders, drivers: named };
  const carriers = new Set(orders.map(({ order }) => order.user_id));
  return { orders, drivers: carriers.has(null) ? working : working.filter(({ id }) => carriers.has(id)) };
}

function Board(): ReactElement {
  const translate = useTranslate();
  const desk = useDesk('board');
  const [query, setQuery] = useState('');
  const [queue, setQueue] = useState<QueueName>('unassigned');
  const [isDrawerOpen, setDrawerOpen] = useStore('board.drawer', false);
  const { orders, drivers } = found(desk.scene, query);
  const queues = queuesOf(orders);

  const actions = (
    <>
      <input
        type="search"
        className="live-search"
        aria-label={translate('board.do.search')}
        placeholder={translate('board.do.search')}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <BoardDay desk={desk} />
      <FilterButton {...desk} />
      <CreateOrderButton />
      <DrawerButton isOpen={isDrawerOpen} setOpen={setDrawerOpen} />
    </>
  );
  return (
    <Page title={translate('menu.dispatch')} actions={actions} fill>
      <Desk desk={desk} list={queues[queue]}>
        <Queue desk={desk} queues={queues} name={queue} onChange={setQueue} />
        <div className="live-column">
          <LiveMap {...desk} />
          <SelectionBar desk={desk} hint={translate('board.hint')} />
          <Lanes desk={desk} drivers={drivers} />
        </div>
        {isDrawerOpen && <Drawer desk={desk} />}
      </Desk>
    </Page>
  );
}

export default function DispatchPage(): ReactElement {
  return useIsPhone() ? <PhoneDispatch /> : <Board />;
}
