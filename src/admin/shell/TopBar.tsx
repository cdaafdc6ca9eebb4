import LogoutIcon from '@mui/icons-material/Logout';
import MenuIcon from '@mui/icons-material/Menu';
import { Box, Button, IconButton, Tooltip } from '@mui/material';
import { lazy, type ReactElement, Suspense } from 'react';
import { LocalesMenuButton, ToggleThemeButton, useTranslate } from 'react-admin';
import { Link, useNavigate } from 'react-router';
import { LOGIN_PATH, mayI, signOut } from '../../../dataProviders/authProvider.ts';
import { storedSession } from '../../../dataProviders/session.ts';
import { ShortcutsButton } from '../shortcuts/ShortcutsButton.tsx';
import { Brand } from './Brand.tsx';
import { InboxButton } from './InboxButton.tsx';
import { SoundButton } from './SoundButton.tsx';

const SearchBox = lazy(async () => ({ default: (await import('../search/SearchBox.tsx')).SearchBox }));

export function TopBar({ onToggleMenu }: { onToggleMenu: () => void }): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const session = storedSession();
  return (
    <Box
      component="header"
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 1,
        px: 1,
        height: 48,
        flex: 'none',
        bgcolor: 'background.paper',
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      <IconButton aria-label={translate('menu.toggle')} onClick={onToggleMenu}>
        <MenuIcon fontSize="small" />
      </IconButton>
      <Brand />
      <Suspense>
        <SearchBox />
      </Suspense>
      <Box sx={{ flex: 1 }} />
      <LocalesMenuButton />
      <ToggleThemeButton />
      <ShortcutsButton />
      {mayI('tickets', 'read') && <SoundButton />}
      {mayI('notifications', 'read') && <InboxButton />}
      <Button
        component={Link}
        to="/admin/profile"
        color="inherit"
        title={translate('profile.title')}
        sx={{ flex: 'none' }}
      >
        {session?.first_name} {session?.last_name}
      </Button>
      <Tooltip title={translate('ra.auth.logout')}>
        <IconButton onClick={() => signOut().then(() => navigate(LOGIN_PATH))}>
          <LogoutIcon fontSize="small" />
        </IconButton>
      </Tooltip>
    </Box>
  );
}
