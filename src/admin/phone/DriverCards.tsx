import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { ContactButtons } from '../../../resources/drivers/DriverContact.tsx';
import { LaneDriver } from '../dispatch/Lane.tsx';
import type { DriverItem, Scene } from '../map/useScene.ts';

export const routePath = (driverId: number): string => `/admin/dispatch?driver=${driverId}`;

function DriverCard({ scene, item }: { scene: Scene; item: DriverItem }): ReactElement {
  const translate = useTranslate();
  const orderIds = new Set(scene.routes.get(item.id)?.map(({ order_id }) => order_id));
  const atRisk = [...orderIds].filter((id) => scene.orderById.get(id)?.state === 'on_risk').length;
  return (
    <li className={atRisk > 0 ? 'card driver beside on_risk' : 'card driver beside'}>
      <Link className="grow" to={routePath(item.id)}>
        <LaneDriver item={item} now={scene.now} />
        {atRisk > 0 && (
          <div className="alarm">
            {translate('board.at_risk')} · {atRisk}
          </div>
        )}
      </Link>
      <ContactButtons driverId={item.id} />
    </li>
  );
}

/** By name, so that a card stays where the thumb expects it. */
export function DriverCards({
  scene,
  drivers,
}: {
  scene: Scene;
  drivers: readonly DriverItem[];
}): ReactElement {
  const translate = useTranslate();
  return (
    <div className="cards">
      {drivers.length === 0 && <EmptyState text={translate('board.no_drivers')} />}
      <ul aria-label={translate('map.filter.drivers')}>
        {drivers.map((item) => (
          <DriverCard key={item.id} scene={scene} item={item} />
        ))}
      </ul>
    </div>
  );
}
