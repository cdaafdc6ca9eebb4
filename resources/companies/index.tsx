import { type ResourceProps, WithRecord } from 'react-admin';
import { type Company, company } from '../../domain/entities/company.ts';
import { orderResolution } from '../../domain/entities/orderResolution.ts';
import { place } from '../../domain/entities/place.ts';
import { rateCard } from '../../domain/entities/rateCard.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { MapFrame } from '../common/map/MapFrame.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { CompanyReports } from '../reports/CompanyReports.tsx';
import { SettingsTab } from '../settings/SettingsTab.tsx';
import { ShopList } from '../shops/ShopList.tsx';
import { ApiKeysTab } from './ApiKeysTab.tsx';
import { LogoTab } from './LogoTab.tsx';
import { MessagesTab } from './MessagesTab.tsx';
import { MiddlewareTab } from './MiddlewareTab.tsx';
import { UsersTab } from './UsersTab.tsx';
import { WayPointsTab } from './WayPointsTab.tsx';

const CONTACT = [
  'address_line_1',
  'address_line_2',
  'postal_code',
  'contact',
  'contact_email',
  'phone',
  'mobile',
];
const PRICES = ['delivery_fee', 'cost_per_mile', 'service_id', 'dispatcher_policy_default', 'exception_ids'];
const BILLING = [
  'billing_name',
  'billing_email',
  'billing_address',
  'language',
  'payment_terms_days',
  'tax_id',
  'tax_treatment',
  'tax_exemption',
  'credit_limit',
  'cash_settlement',
];
const ON_TABS = [
  'way_point_ids',
  'middleware_url',
  'middleware_port',
  'middleware_token',
  'middleware_muted',
];
const MAIN = withUnplaced(
  company,
  ['name', 'city_id', 'market_sector_id', 'key'],
  [...CONTACT, ...PRICES, ...BILLING, ...ON_TABS],
);

const inputs = (
  <>
    <RecordInputs entity={company} names={MAIN} />
    <RecordInputs entity={company} title="network.address_and_contact" names={CONTACT} />
    <RecordInputs entity={company} title="network.prices_and_dispatch" names={PRICES} />
    <RecordInputs entity={company} title="menu.billing" names={BILLING} />
  </>
);

export const companies: ResourceProps = resourceOf(company, inputs, [
  {
    name: 'sites',
    label: 'resources.places.name',
    content: <WithRecord render={({ id }) => <EmbeddedList entity={place} filter={{ company_id: id }} />} />,
  },
  { name: 'users', label: 'resources.users.name', content: <UsersTab /> },
  {
    name: 'rate_cards',
    feature: 'rate_cards',
    label: 'resources.rate_cards.name',
    content: (
      <WithRecord
        render={({ id, city_id }) => <EmbeddedList entity={rateCard} filter={{ company_id: id, city_id }} />}
      />
    ),
  },
  { name: 'reports', label: 'menu.reports', content: <CompanyReports /> },
  { name: 'settings', content: <SettingsTab level="company" /> },
  {
    name: 'shops',
    feature: 'shops',
    content: <WithRecord<Company> render={({ id }) => <ShopList companyId={id} />} />,
  },
  { name: 'api_keys', content: <ApiKeysTab /> },
  { name: 'middleware', content: <MiddlewareTab /> },
  { name: 'messages', content: <MessagesTab /> },
  { name: 'logo', label: 'fields.logo_url', content: <LogoTab /> },
  {
    name: 'map',
    content: (
      <WithRecord<Company>
        render={({ id, city_id, way_point_ids }) => (
          <MapFrame cityId={city_id} sites={{ company_id: id }} wayPoints={{ id: way_point_ids }} />
        )}
      />
    ),
  },
  {
    name: 'way_points',
    feature: 'way_points',
    label: 'resources.way_points.name',
    content: <WayPointsTab />,
  },
  {
    name: 'order_resolutions',
    label: 'resources.order_resolutions.name',
    content: (
      <WithRecord
        render={({ id }) => (
          <EmbeddedList
            entity={orderResolution}
            filter={{ company_ids: [id] }}
            empty="network.no_own_resolutions"
          />
        )}
      />
    ),
  },
]);
