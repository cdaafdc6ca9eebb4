import LogoutIcon from '@mui/icons-material/Logout';
import { Button, IconButton, Tooltip } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link, useNavigate } from 'react-router';
import { LOGIN_PATH, signOut } from '../../../dataProviders/authProvider.ts';
import { storedSession } from '../../../dataProviders/session.ts';

export function AccountButtons(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const session = storedSession();
  return (
    <>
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
    </>
  );
}
