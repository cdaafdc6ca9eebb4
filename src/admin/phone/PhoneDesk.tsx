import type { ReactElement, ReactNode } from 'react';
import { NotLoaded } from '../../../resources/common/layout/Loaded.tsx';
import { DeskDialogs } from '../dispatch/DeskDialogs.tsx';
import type { DeskState } from '../dispatch/useDesk.ts';
import { DriverSheet } from './DriverSheet.tsx';
import { OrderSheet } from './OrderSheet.tsx';
import '../map/live.css';
import './phoneDesk.css';

/** The frame of a live screen on a phone. Nothing is dragged: what is tapped comes up in a sheet beneath. */
export function PhoneDesk({ desk, children }: { desk: DeskState; children: ReactNode }): ReactElement {
  const { scene, selection, selected } = desk;
  const driver = scene.all.drivers.find(({ id }) => id === selection.driverId);
  return (
    <div className="desk phone-desk">
      {scene.isLoaded ? children : <NotLoaded error={scene.error} />}
      {selected.length > 0 && <OrderSheet key={selection.leadId} desk={desk} />}
      {driver && <DriverSheet desk={desk} item={driver} />}
      <DeskDialogs desk={desk} />
    </div>
  );
}
