import MenuIcon from '@mui/icons-material/Menu';
import { Box, IconButton } from '@mui/material';
import { lazy, type ReactElement, Suspense } from 'react';
import { LocalesMenuButton, ToggleThemeButton, useTranslate } from 'react-admin';
import { amMerchant, mayI } from '../../../dataProviders/authProvider.ts';
import { useIsPhone } from '../../../resources/common/layout/useIsPhone.ts';
import { ShortcutsButton } from '../shortcuts/ShortcutsButton.tsx';
import { AccountButtons } from './AccountButtons.tsx';
import { Brand } from './Brand.tsx';
import { InboxButton } from './InboxButton.tsx';
import { SoundButton } from './SoundButton.tsx';

const SearchBox = lazy(async () => ({ default: (await import('../search/SearchBox.tsx')).SearchBox }));

export function TopBar({ onToggleMenu }: { onToggleMenu: () => void }): ReactElement {
  const translate = useTranslate();
  const isPhone = useIsPhone();
  return (
    <Box
      component="header"
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: isPhone ? 0 : 1,
        px: isPhone ? 0.5 : 1,
        height: isPhone ? 52 : 48,
        flex: 'none',
        bgcolor: 'background.paper',
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      <IconButton aria-label={translate('menu.toggle')} onClick={onToggleMenu}>
        <MenuIcon fontSize="small" />
      </IconButton>
      {(!isPhone || amMerchant()) && (
        <Box sx={{ flex: 'none', maxWidth: isPhone ? '42%' : 320, mr: isPhone ? 1 : 0 }}>
          <Brand />
        </Box>
      )}
      <Suspense>
        <SearchBox />
      </Suspense>
      <Box sx={{ flex: 1 }} />
      {!isPhone && (
        <>
          <LocalesMenuButton />
          <ToggleThemeButton />
          <ShortcutsButton />
        </>
      )}
      {mayI('tickets', 'read') && <SoundButton />}
      {mayI('notifications', 'read') && <InboxButton />}
      {!isPhone && <AccountButtons />}
    </Box>
  );
}
