import { Tab, Tabs } from '@mui/material';
import { type ReactElement, useEffect } from 'react';
import { useTranslate } from 'react-admin';
import { Link, useSearchParams } from 'react-router';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { CreateOrderButton } from '../../../resources/orders/CreateOrderButton.tsx';
import { BoardDay } from '../dispatch/BoardDay.tsx';
import { type DeskState, useDesk } from '../dispatch/useDesk.ts';
import { FilterButton } from '../map/FilterButton.tsx';
import { NOTHING } from '../map/selection.ts';
import { workingIn } from '../map/useScene.ts';
import { DriverCards } from './DriverCards.tsx';
import { PhoneDesk } from './PhoneDesk.tsx';
import { RouteCards } from './RouteCards.tsx';
import { groupsOf, ToDo } from './ToDo.tsx';

function Lists({ desk, tab }: { desk: DeskState; tab: 'orders' | 'drivers' }): ReactElement {
  const translate = useTranslate();
  const groups = groupsOf(desk.scene.picked.orders);
  const drivers = workingIn(desk.scene);
  const count = groups.reduce((sum, [, items]) => sum + items.length, 0);
  return (
    <>
      <Tabs value={tab} variant="fullWidth">
        <Tab value="orders" component={Link} to="?" label={`${translate('phone.to_do')} · ${count}`} />
        <Tab
          value="drivers"
          component={Link}
          to="?tab=drivers"
          label={`${translate('map.filter.drivers')} · ${drivers.length}`}
        />
      </Tabs>
      {tab === 'orders' ? (
        <ToDo desk={desk} groups={groups} />
      ) : (
        <DriverCards scene={desk.scene} drivers={drivers} />
      )}
    </>
  );
}

/** It opens on what needs a person. The tab and the driver are in the address, so that Back works. */
export function PhoneDispatch(): ReactElement {
  const translate = useTranslate();
  const desk = useDesk('board');
  const [params] = useSearchParams();
  const driver = desk.scene.all.drivers.find(({ id }) => String(id) === params.get('driver'));
  const { select } = desk;
  // A sheet belongs to the list that it was opened from.
  useEffect(() => select(NOTHING), [params, select]);
  const actions = (
    <>
      <BoardDay desk={desk} />
      <FilterButton {...desk} />
      <CreateOrderButton />
    </>
  );
  return (
    <div className={driver ? 'phone-page untitled' : 'phone-page'}>
      <Page title={translate('menu.dispatch')} actions={!driver && actions} fill>
        <PhoneDesk desk={desk}>
          {driver ? (
            <RouteCards desk={desk} item={driver} />
          ) : (
            <Lists desk={desk} tab={params.get('tab') === 'drivers' ? 'drivers' : 'orders'} />
          )}
        </PhoneDesk>
      </Page>
    </div>
  );
}
