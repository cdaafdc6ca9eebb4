import { type ResourceProps, WithRecord } from 'react-admin';
import { type Place, place } from '../../domain/entities/place.ts';
import { MapFrame } from '../common/map/MapFrame.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { SiteHoursTab } from '../hours/SiteHoursTab.tsx';
import { PlaceInputs } from './Inputs.tsx';
import { QrCodeTab } from './QrCodeTab.tsx';
import { CustomSettingsTab, WarehouseTab } from './tabs.tsx';

export const places: ResourceProps = resourceOf(place, <PlaceInputs />, [
  { name: 'hours', label: 'hours.tab', content: <SiteHoursTab /> },
  { name: 'qr_code', label: 'fields.qr_codes', content: <QrCodeTab /> },
  {
    name: 'map',
    content: (
      <WithRecord<Place>
        render={({ id, city_id, way_point_id }) => (
          <MapFrame cityId={city_id} sites={{ id }} wayPoints={{ id: way_point_id }} />
        )}
      />
    ),
  },
  { name: 'settings', content: <CustomSettingsTab /> },
  { name: 'warehouse', feature: 'warehouses', label: 'fields.warehouse', content: <WarehouseTab /> },
]);
