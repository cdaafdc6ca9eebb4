import { Alert, Snackbar } from '@mui/material';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate } from 'react-router';
import { LOGIN_PATH } from '../../../dataProviders/authProvider.ts';
import { onSessionExpired } from '../../../dataProviders/session.ts';

const NOTICE_MILLISECONDS = 3000;

/** Says that the session has ended, and after a moment leaves for the sign-in page. */
export function SessionExpiry(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const [hasExpired, setExpired] = useState(false);
  useEffect(() => onSessionExpired(() => setExpired(true)), []);
  useEffect(() => {
    if (!hasExpired) return;
    const state = { from: location.pathname + location.search };
    const timer = setTimeout(() => navigate(LOGIN_PATH, { state }), NOTICE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [hasExpired, navigate]);

  return (
    <Snackbar open={hasExpired} anchorOrigin={{ vertical: 'top', horizontal: 'center' }}>
      <Alert severity="error" variant="filled">
        {translate('errors.unauthenticated')}
      </Alert>
    </Snackbar>
  );
}
