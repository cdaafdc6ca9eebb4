import DrawerIcon from '@mui/icons-material/ViewSidebarOutlined';
import { IconButton, Tab, Tabs } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useStore, useTranslate } from 'react-admin';
import type { DeskState } from '../dispatch/useDesk.ts';
import { FilterInput } from '../map/FilterButton.tsx';
import { matching } from '../map/filters.ts';
import { castOf, DRAWER_VIEWS, type DrawerView } from './drawerViews.ts';
import { DriverList, OrderList } from './lists.tsx';

export function DrawerButton({
  isOpen,
  setOpen,
}: {
  isOpen: boolean;
  setOpen: (isOpen: boolean) => void;
}): ReactElement {
  const label = useTranslate()('drawer.title');
  return (
    <IconButton
      size="small"
      title={label}
      aria-label={label}
      aria-pressed={isOpen}
      color={isOpen ? 'primary' : 'default'}
      onClick={() => setOpen(!isOpen)}
    >
      <DrawerIcon />
    </IconButton>
  );
}

export function Drawer({ desk }: { desk: DeskState }): ReactElement {
  const translate = useTranslate();
  const [tab, setTab] = useStore<'orders' | 'drivers'>('drawer.tab', 'orders');
  const [view, setView] = useStore<DrawerView>('drawer.view', 'filtered');
  const [query, setQuery] = useState('');
  const { scene, filters, selection, select } = desk;
  const cast = castOf(view, scene, filters);
  const matches = matching(query);
  const lists = {
    orders: cast.orders.filter(({ order }) => matches(order)),
    drivers: cast.drivers.filter(({ driver }) => matches(driver)),
  };
  const needsWayPoint = view === 'attached' && filters.wayPoints.length === 0;
  const empty = translate(needsWayPoint ? 'drawer.choose_way_point' : 'map.nothing_matches');
  const list = { selection, select, empty, label: translate(`map.filter.${tab}`) };
  return (
    <aside className="live-pane drawer" aria-label={translate('drawer.title')}>
      <Tabs value={tab} onChange={(_event, next) => setTab(next)} variant="fullWidth">
        {(['orders', 'drivers'] as const).map((name) => (
          <Tab key={name} value={name} label={`${translate(`map.filter.${name}`)} ${lists[name].length}`} />
        ))}
      </Tabs>
      <div className="drawer-head">
        <div className="segments">
          {DRAWER_VIEWS.map((name) => (
            <button key={name} type="button" aria-pressed={view === name} onClick={() => setView(name)}>
              {translate(`drawer.view.${name}`)}
            </button>
          ))}
        </div>
        {view === 'attached' && <FilterInput name="wayPoints" {...desk} />}
        <input
          type="search"
          className="live-search"
          aria-label={translate('ra.action.search')}
          placeholder={translate('ra.action.search')}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      </div>
      {tab === 'orders' ? (
        <OrderList {...list} items={lists.orders} now={scene.now} />
      ) : (
        <DriverList {...list} items={lists.drivers} />
      )}
    </aside>
  );
}
