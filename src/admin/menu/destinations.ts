import type { SvgIconComponent } from '@mui/icons-material';
import Apps from '@mui/icons-material/AppsOutlined';
import Badge from '@mui/icons-material/BadgeOutlined';
import Business from '@mui/icons-material/BusinessOutlined';
import CalendarMonth from '@mui/icons-material/CalendarMonthOutlined';
import Category from '@mui/icons-material/CategoryOutlined';
import Description from '@mui/icons-material/DescriptionOutlined';
import EditCalendar from '@mui/icons-material/EditCalendarOutlined';
import EventBusy from '@mui/icons-material/EventBusyOutlined';
import EventRepeat from '@mui/icons-material/EventRepeat';
import Extension from '@mui/icons-material/ExtensionOutlined';
import Flag from '@mui/icons-material/FlagOutlined';
import Forum from '@mui/icons-material/ForumOutlined';
import HomeIcon from '@mui/icons-material/HomeOutlined';
import Insights from '@mui/icons-material/InsightsOutlined';
import Inventory from '@mui/icons-material/Inventory2Outlined';
import Layers from '@mui/icons-material/LayersOutlined';
import LocalShipping from '@mui/icons-material/LocalShippingOutlined';
import LocationCity from '@mui/icons-material/LocationCityOutlined';
import MapIcon from '@mui/icons-material/MapOutlined';
import MonitorHeart from '@mui/icons-material/MonitorHeartOutlined';
import Payments from '@mui/icons-material/PaymentsOutlined';
import People from '@mui/icons-material/PeopleOutlined';
import PointOfSale from '@mui/icons-material/PointOfSaleOutlined';
import PriceChange from '@mui/icons-material/PriceChange';
import PrivacyTip from '@mui/icons-material/PrivacyTipOutlined';
import Public from '@mui/icons-material/Public';
import ReceiptLong from '@mui/icons-material/ReceiptLongOutlined';
import Route from '@mui/icons-material/RouteOutlined';
import Rule from '@mui/icons-material/RuleOutlined';
import Schedule from '@mui/icons-material/ScheduleOutlined';
import ShoppingCart from '@mui/icons-material/ShoppingCartOutlined';
import Signpost from '@mui/icons-material/SignpostOutlined';
import Storefront from '@mui/icons-material/StorefrontOutlined';
import SupportAgent from '@mui/icons-material/SupportAgentOutlined';
import Support from '@mui/icons-material/SupportOutlined';
import Timer from '@mui/icons-material/TimerOutlined';
import Tune from '@mui/icons-material/TuneOutlined';
import TwoWheeler from '@mui/icons-material/TwoWheelerOutlined';
import Verified from '@mui/icons-material/VerifiedOutlined';
import ViewTimeline from '@mui/icons-material/ViewTimelineOutlined';
import ViewWeek from '@mui/icons-material/ViewWeekOutlined';
import Visibility from '@mui/icons-material/VisibilityOutlined';
import Warehouse from '@mui/icons-material/WarehouseOutlined';
import Workspaces from '@mui/icons-material/WorkspacesOutlined';
import type { ComponentType } from 'react';
import { mayI } from '../../../dataProviders/authProvider.ts';
import type { Subject } from '../../../domain/access/policy.ts';
import { LiveOrderCount, OpenTicketCount, UnreadMessageCount } from '../shell/counts.tsx';

/** A page that the menu, the hub and the search lead to. */
export interface Destination {
  /** Under `/admin`. */
  path: string;
  label: string;
  Icon: SvgIconComponent;
  needs: [Subject, string];
  Count?: ComponentType;
  /** Another path that is a part of it. */
  alias?: string;
}

function list(resource: Subject, Icon: SvgIconComponent, Count?: ComponentType): Destination {
  return { path: resource, label: `resources.${resource}.name`, Icon, needs: [resource, 'read'], Count };
}

function people(path: string, Icon: SvgIconComponent): Destination {
  return { path, label: `people.${path}`, Icon, needs: ['users', 'read'] };
}

function page(path: string, label: string, Icon: SvgIconComponent, ...needs: [Subject, string]): Destination {
  return { path, label, Icon, needs };
}

const DESTINATIONS: Destination[] = [
  page('', 'menu.home', HomeIcon, 'orders', 'read'),
  page('dispatch', 'menu.dispatch', ViewTimeline, 'board', 'read'),
  list('orders', Inventory, LiveOrderCount),
  list('tickets', Support, OpenTicketCount),
  { ...page('messages', 'talk.title', Forum, 'driver_messages', 'read'), Count: UnreadMessageCount },
  page('map', 'menu.map', MapIcon, 'map', 'read'),
  page('planning', 'planning.title', EditCalendar, 'pre_orders', 'plan'),
  list('runs', Route),
  list('warehouses', Warehouse),
  list('shifts', CalendarMonth),
  list('vehicles', LocalShipping),
  list('documents', Description),
  list('standing_orders', EventRepeat),
  people('drivers', TwoWheeler),
  people('users', Badge),
  people('dispatchers', SupportAgent),
  people('observers', Visibility),
  list('customers', People),
  list('companies', Business),
  list('places', Storefront),
  page('shops', 'tabs.shops', ShoppingCart, 'shops', 'read'),
  list('way_points', Flag),
  list('cities', LocationCity),
  list('service_areas', Layers),
  page('dashboard', 'reports.dashboard', Insights, 'reports', 'read'),
  { ...page('statements', 'menu.billing', ReceiptLong, 'statements', 'read'), alias: 'payments' },
  page('cash', 'cash.title', PointOfSale, 'cash', 'read'),
  page('more', 'menu.hub', Apps, 'account', 'read'),
  list('services', Timer),
  list('rate_cards', PriceChange),
  list('opening_times', Schedule),
  list('delivery_slots', ViewWeek),
  list('holidays', EventBusy),
  list('exceptions', Verified),
  list('exception_groups', Workspaces),
  list('booking_pages', Public),
  list('order_resolutions', Rule),
  list('payment_modes', Payments),
  list('market_sectors', Category),
  page('addresses', 'addresses.title', Signpost, 'addresses', 'edit'),
  {
    ...page('integrations', 'integrations.title', Extension, 'integrations', 'read'),
    alias: 'deputy-integration',
  },
  page('settings', 'settings.title', Tune, 'settings', 'read'),
  page('recipients', 'settings.groups.recipients', Tune, 'recipient_settings', 'open_page'),
  page('personal-data', 'personal.title', PrivacyTip, 'personal_data', 'read'),
  page('health', 'health.title', MonitorHeart, 'health', 'read'),
];

/** Those that the user may open: of the paths given and in their order, or else of all. */
export function openToMe(paths = DESTINATIONS.map(({ path }) => path)): Destination[] {
  return paths.flatMap((path) => DESTINATIONS.filter((each) => each.path === path && mayI(...each.needs)));
}

/** The one that an address is, or lies under. */
export function destinationAt(pathname: string): Destination | undefined {
  const [, , section = ''] = pathname.split('/');
  return DESTINATIONS.find(({ path, alias }) => section === path || section === alias);
}
