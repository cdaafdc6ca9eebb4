import type { SvgIconComponent } from '@mui/icons-material';
import Badge from '@mui/icons-material/BadgeOutlined';
import Business from '@mui/icons-material/BusinessOutlined';
import CalendarMonth from '@mui/icons-material/CalendarMonthOutlined';
import Category from '@mui/icons-material/CategoryOutlined';
import EditCalendar from '@mui/icons-material/EditCalendarOutlined';
import EventBusy from '@mui/icons-material/EventBusyOutlined';
import EventRepeat from '@mui/icons-material/EventRepeat';
import Extension from '@mui/icons-material/ExtensionOutlined';
import Flag from '@mui/icons-material/FlagOutlined';
import Forum from '@mui/icons-material/ForumOutlined';
import HomeIcon from '@mui/icons-material/HomeOutlined';
import Insights from '@mui/icons-material/InsightsOutlined';
import Inventory from '@mui/icons-material/Inventory2Outlined';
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
import Visibility from '@mui/icons-material/VisibilityOutlined';
import Warehouse from '@mui/icons-material/WarehouseOutlined';
import type { ComponentType } from 'react';
import type { Subject } from '../../domain/access/policy.ts';
import { LiveOrderCount, OpenTicketCount, UnreadMessageCount } from './shell/counts.tsx';

export interface MenuItem {
  /** Under `/admin`. */
  path: string;
  label: string;
  Icon: SvgIconComponent;
  needs: [Subject, string];
  Count?: ComponentType;
  /** Other paths that this item stands for. */
  siblings?: string[];
}

function list(resource: Subject, Icon: SvgIconComponent, Count?: ComponentType): MenuItem {
  return { path: resource, label: `resources.${resource}.name`, Icon, needs: [resource, 'read'], Count };
}

function people(path: string, Icon: SvgIconComponent): MenuItem {
  return { path, label: `people.${path}`, Icon, needs: ['users', 'read'] };
}

/** A group shows when the user may open something in it. */
export const MENU: Record<string, MenuItem[]> = {
  'menu.operate': [
    { path: '', label: 'menu.home', Icon: HomeIcon, needs: ['orders', 'read'] },
    { path: 'dispatch', label: 'menu.dispatch', Icon: ViewTimeline, needs: ['board', 'read'] },
    list('orders', Inventory, LiveOrderCount),
    list('tickets', Support, OpenTicketCount),
    {
      path: 'messages',
      label: 'talk.title',
      Icon: Forum,
      needs: ['driver_messages', 'read'],
      Count: UnreadMessageCount,
    },
    { path: 'map', label: 'menu.map', Icon: MapIcon, needs: ['map', 'read'] },
  ],
  'menu.plan': [
    { path: 'planning', label: 'planning.title', Icon: EditCalendar, needs: ['pre_orders', 'plan'] },
    list('runs', Route),
    list('warehouses', Warehouse),
    list('shifts', CalendarMonth),
    { ...list('vehicles', LocalShipping), siblings: ['documents'] },
    list('standing_orders', EventRepeat),
  ],
  'menu.people': [
    people('drivers', TwoWheeler),
    people('users', Badge),
    people('dispatchers', SupportAgent),
    people('observers', Visibility),
    list('customers', People),
  ],
  'menu.network': [
    list('companies', Business),
    list('places', Storefront),
    { path: 'shops', label: 'tabs.shops', Icon: ShoppingCart, needs: ['shops', 'read'] },
    list('way_points', Flag),
    { ...list('cities', LocationCity), siblings: ['service_areas'] },
  ],
  'menu.reports': [
    { path: 'dashboard', label: 'reports.dashboard', Icon: Insights, needs: ['reports', 'read'] },
    {
      path: 'statements',
      siblings: ['payments'],
      label: 'menu.billing',
      Icon: ReceiptLong,
      needs: ['statements', 'read'],
    },
    { path: 'cash', label: 'cash.title', Icon: PointOfSale, needs: ['cash', 'read'] },
  ],
  'menu.settings': [
    list('services', Timer),
    list('rate_cards', PriceChange),
    { ...list('opening_times', EventBusy), label: 'menu.hours', siblings: ['delivery_slots', 'holidays'] },
    { ...list('exceptions', Verified), siblings: ['exception_groups'] },
    list('booking_pages', Public),
    list('order_resolutions', Rule),
    list('payment_modes', Payments),
    list('market_sectors', Category),
    { path: 'addresses', label: 'addresses.title', Icon: Signpost, needs: ['addresses', 'edit'] },
    {
      path: 'integrations',
      siblings: ['deputy-integration'],
      label: 'integrations.title',
      Icon: Extension,
      needs: ['integrations', 'read'],
    },
    { path: 'settings', label: 'settings.title', Icon: Tune, needs: ['settings', 'read'] },
    {
      path: 'recipients',
      label: 'settings.groups.recipients',
      Icon: Tune,
      needs: ['recipient_settings', 'open_page'],
    },
    { path: 'personal-data', label: 'personal.title', Icon: PrivacyTip, needs: ['personal_data', 'read'] },
    { path: 'health', label: 'health.title', Icon: MonitorHeart, needs: ['health', 'read'] },
  ],
};

export function isOpenAt({ path, siblings = [] }: MenuItem, pathname: string): boolean {
  const [, , section = ''] = pathname.split('/');
  return section === path || siblings.includes(section);
}
