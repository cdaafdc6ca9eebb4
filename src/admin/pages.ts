import { type ComponentType, createElement, lazy, useState } from 'react';
import type { Subject } from '../../domain/access/policy.ts';
import { RECORD_KINDS, subjectOf } from '../../domain/booking/importFile.ts';
import { withLateTexts } from '../../resources/common/layout/lateTexts.ts';
import { TermsPage } from './settings/TermsPage.tsx';

interface CustomPage {
  path: string;
  /** A subject and an action of the access policy. */
  needs: [Subject, string];
  Component: ComponentType;
  preload?: () => Promise<unknown>;
}

/** Once preloaded it shows at once, where `lazy` alone would still hold its placeholder for a moment. */
function preloadable(
  load: () => Promise<{ default: ComponentType }>,
): Pick<CustomPage, 'Component' | 'preload'> {
  let latest: ComponentType = lazy(load);
  return {
    Component: function Preloadable() {
      const [Shown] = useState(() => latest);
      return createElement(Shown);
    },
    preload: async () => {
      latest = (await load()).default;
    },
  };
}

const page = (load: () => Promise<{ default: ComponentType }>): ComponentType =>
  lazy(() => withLateTexts(load()));

const ImportPage = page(() => import('./import/ImportPage.tsx'));
const IntegrationsPage = page(() => import('./integrations/IntegrationsPage.tsx'));

/** The pages under `/admin` that are not a resource's. Each is loaded when it is first opened. */
export const PAGES: CustomPage[] = [
  { path: 'more', needs: ['account', 'read'], Component: page(() => import('./menu/HubPage.tsx')) },
  {
    path: 'settings',
    needs: ['settings', 'read'],
    Component: page(() => import('./settings/SettingsPage.tsx')),
  },
  {
    path: 'recipients',
    needs: ['recipient_settings', 'open_page'],
    Component: page(() => import('./settings/RecipientsPage.tsx')),
  },
  { path: 'profile', needs: ['account', 'edit'], Component: page(() => import('./profile/ProfilePage.tsx')) },
  { path: 'dispatch', needs: ['board', 'read'], ...preloadable(() => import('./dispatch/DispatchPage.tsx')) },
  {
    path: 'dashboard',
    needs: ['reports', 'read'],
    Component: page(() => import('./reports/DashboardPage.tsx')),
  },
  {
    path: 'dashboard/orders',
    needs: ['reports', 'read'],
    Component: page(() => import('./reports/BehindPage.tsx')),
  },
  {
    path: 'dashboard/margin',
    needs: ['reports', 'read_margins'],
    Component: page(() => import('./reports/margins/MarginOrdersPage.tsx')),
  },
  {
    path: 'statements',
    needs: ['statements', 'read'],
    Component: page(() => import('./billing/BillingPage.tsx')),
  },
  {
    path: 'statements/:id',
    needs: ['statements', 'read'],
    Component: page(() => import('./billing/statement/StatementPage.tsx')),
  },
  {
    path: 'statements/accounts/:id',
    needs: ['payments', 'read'],
    Component: page(() => import('./billing/AccountPage.tsx')),
  },
  {
    path: 'planning',
    needs: ['pre_orders', 'plan'],
    Component: page(() => import('../../resources/planning/PlanningPage.tsx')),
  },
  {
    path: 'messages',
    needs: ['driver_messages', 'read'],
    Component: page(() => import('./talk/MessagesPage.tsx')),
  },
  { path: 'cash', needs: ['cash', 'read'], Component: page(() => import('./cash/CashUpPage.tsx')) },
  ...(['orders', ...RECORD_KINDS] as const).map(
    (kind): CustomPage => ({
      path: `${kind}/import`,
      needs: [subjectOf(kind), 'create'],
      Component: ImportPage,
    }),
  ),
  {
    path: 'orders/pins',
    needs: ['orders', 'edit'],
    Component: page(() => import('./addresses/PinsPage.tsx')),
  },
  {
    path: 'addresses',
    needs: ['addresses', 'edit'],
    Component: page(() => import('./addresses/AddressBookPage.tsx')),
  },
  {
    path: 'shops',
    needs: ['shops', 'read'],
    Component: page(() => import('../../resources/shops/ShopsPage.tsx')),
  },
  {
    path: 'shops/connect',
    needs: ['shops', 'create'],
    Component: page(() => import('../../resources/shops/ConnectPage.tsx')),
  },
  {
    path: 'shops/:id',
    needs: ['shops', 'read'],
    Component: page(() => import('../../resources/shops/ShopPage.tsx')),
  },
  { path: 'integrations', needs: ['integrations', 'read'], Component: IntegrationsPage },
  { path: 'deputy-integration', needs: ['integrations', 'read'], Component: IntegrationsPage },
  { path: 'health', needs: ['health', 'read'], Component: page(() => import('./health/HealthPage.tsx')) },
  {
    path: 'personal-data',
    needs: ['personal_data', 'read'],
    Component: page(() => import('./personalData/PersonalDataPage.tsx')),
  },
  { path: 'terms', needs: ['account', 'read'], Component: TermsPage },
  { path: 'map', needs: ['map', 'read'], ...preloadable(() => import('./map/MapPage.tsx')) },
];

/** Fetches the code of the page at this address. A failure is left for the page itself to show. */
export async function preloadPage(pathname: string): Promise<void> {
  await PAGES.find(({ path }) => pathname === `/admin/${path}`)
    ?.preload?.()
    .catch(() => undefined);
}
