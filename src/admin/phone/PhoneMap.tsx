import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useDesk } from '../dispatch/useDesk.ts';
import { FilterButton } from '../map/FilterButton.tsx';
import { LiveMap } from '../map/LiveMap.tsx';
import { StateToggles } from '../map/StateToggles.tsx';
import { PhoneDesk } from './PhoneDesk.tsx';

/** The map from edge to edge, beneath one sliding row with the filters and the legend. */
export function PhoneMap(): ReactElement {
  const desk = useDesk('map');
  return (
    <div className="phone-page untitled">
      <Page title={useTranslate()('menu.map')} fill>
        <PhoneDesk desk={desk}>
          <div className="map-legend">
            <FilterButton {...desk} />
            <StateToggles {...desk} />
          </div>
          <LiveMap {...desk} />
        </PhoneDesk>
      </Page>
    </div>
  );
}
