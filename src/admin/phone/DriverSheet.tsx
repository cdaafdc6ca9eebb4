import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { ContactButtons } from '../../../resources/drivers/DriverContact.tsx';
import { LaneDriver } from '../dispatch/Lane.tsx';
import type { DeskState } from '../dispatch/useDesk.ts';
import type { DriverItem } from '../map/useScene.ts';
import { routePath } from './DriverCards.tsx';
import { Sheet } from './Sheet.tsx';

export function DriverSheet({ desk, item }: { desk: DeskState; item: DriverItem }): ReactElement {
  const translate = useTranslate();
  return (
    <Sheet desk={desk} heading={<LaneDriver item={item} now={desk.scene.now} />}>
      <div className="beside">
        <Button className="grow" variant="contained" component={Link} to={routePath(item.id)}>
          {translate('phone.route')}
        </Button>
        <ContactButtons driverId={item.id} />
      </div>
    </Sheet>
  );
}
