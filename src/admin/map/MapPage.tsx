import type { ReactElement } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useIsPhone } from '../../../resources/common/layout/useIsPhone.ts';
import { BoardDay } from '../dispatch/BoardDay.tsx';
import { Desk } from '../dispatch/Desk.tsx';
import { SelectionBar } from '../dispatch/SelectionBar.tsx';
import { useDesk } from '../dispatch/useDesk.ts';
import { Drawer, DrawerButton } from '../drawer/Drawer.tsx';
import { PhoneMap } from '../phone/PhoneMap.tsx';
import { FilterButton } from './FilterButton.tsx';
import { LiveMap } from './LiveMap.tsx';
import { StateToggles } from './StateToggles.tsx';

function DeskMap(): ReactElement {
  const translate = useTranslate();
  const desk = useDesk('map');
  const [isDrawerOpen, setDrawerOpen] = useStore('map.drawer', true);
  const actions = (
    <>
      <BoardDay desk={desk} />
      <FilterButton {...desk} />
      <DrawerButton isOpen={isDrawerOpen} setOpen={setDrawerOpen} />
    </>
  );
  return (
    <Page title={translate('menu.map')} actions={actions} fill>
      <StateToggles {...desk} />
      <Desk desk={desk} list={desk.scene.shown.orders}>
        <div className="live-column">
          <LiveMap {...desk} />
          <SelectionBar desk={desk} hint={translate('board.map_hint')} />
        </div>
        {isDrawerOpen && <Drawer desk={desk} />}
      </Desk>
    </Page>
  );
}

export default function MapPage(): ReactElement {
  return useIsPhone() ? <PhoneMap /> : <DeskMap />;
}
