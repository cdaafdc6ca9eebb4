import { Alert, Box, LinearProgress } from '@mui/material';
import { lazy, type ReactElement, type ReactNode, Suspense, useState } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { useLiveUpdates } from '../../../dataProviders/liveUpdates.ts';
import { useIsPhone } from '../../../resources/common/layout/useIsPhone.ts';
import { PlacedPage } from '../menu/PlacedPage.tsx';
import { SessionExpiry } from './SessionExpiry.tsx';
import { SideMenu } from './SideMenu.tsx';
import { SkipLink } from './SkipLink.tsx';
import { TopBar } from './TopBar.tsx';

const BottomBar = lazy(() => import('../phone/BottomBar.tsx'));
const MenuDrawer = lazy(() => import('../phone/MenuDrawer.tsx'));

export function Shell({ children }: { children: ReactNode }): ReactElement {
  const translate = useTranslate();
  const { isLost } = useLiveUpdates();
  const [isMenuOpen, setMenuOpen] = useStore('menu.open', window.innerWidth >= 1000);
  const isPhone = useIsPhone();
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  return (
    <Box sx={{ height: '100dvh', display: 'flex', flexDirection: 'column' }}>
      <SkipLink />
      <TopBar onToggleMenu={() => (isPhone ? setDrawerOpen(true) : setMenuOpen(!isMenuOpen))} />
      {isLost && (
        <Alert severity="error" square sx={{ py: 0 }}>
          {translate('common.connection_lost')}
        </Alert>
      )}
      <Box sx={{ display: 'flex', flex: 1, minHeight: 0 }}>
        {isMenuOpen && !isPhone && <SideMenu />}
        <Box component="main" tabIndex={-1} sx={{ flex: 1, minWidth: 0, overflow: 'auto', outline: 'none' }}>
          <Suspense fallback={<LinearProgress aria-label={translate('ra.page.loading')} />}>
            <PlacedPage>{children}</PlacedPage>
          </Suspense>
        </Box>
      </Box>
      {isPhone && (
        <Suspense fallback={<Box sx={{ height: 56 }} />}>
          <BottomBar />
          <MenuDrawer isOpen={isDrawerOpen} onClose={() => setDrawerOpen(false)} />
        </Suspense>
      )}
      <SessionExpiry />
    </Box>
  );
}
