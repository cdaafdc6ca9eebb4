import { type ComponentType, lazy } from 'react';
import type { Subject } from '../../domain/access.ts';
import { TermsPage } from './settings/TermsPage.tsx';

interface CustomPage {
  path: string;
  /** A subject and an action of the access policy. */
  needs: [Subject, string];
  Component: ComponentType;
}

/** The pages under `/admin` that are not a resource's. Each is loaded when it is first opened. */
export const PAGES: CustomPage[] = [
  {
    path: 'settings',
    needs: ['settings', 'read'],
    Component: lazy(() => import('./settings/SettingsPage.tsx')),
  },
  { path: 'profile', needs: ['account', 'edit'], Component: lazy(() => import('./profile/ProfilePage.tsx')) },
  {
    path: 'dispatch',
    needs: ['board', 'read'],
    Component: lazy(() => import('./dispatch/DispatchPage.tsx')),
  },
  { path: 'cash', needs: ['cash', 'read'], Component: lazy(() => import('./cash/CashUpPage.tsx')) },
  { path: 'terms', needs: ['account', 'read'], Component: TermsPage },
  { path: 'map', needs: ['map', 'read'], Component: lazy(() => import('./map/MapPage.tsx')) },
];
