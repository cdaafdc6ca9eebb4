import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { useSecrets } from './useSecrets.ts';

/** Leads an admin from the home page to what the secrets still need. */
export default function SecretsNotice(): ReactElement | null {
  const translate = useTranslate();
  const { saved = true, lost = [] } = useSecrets() ?? {};
  if (saved && lost.length === 0) return null;
  const show = (
    <Button component={Link} to="/admin/health" size="small" color="inherit" sx={{ whiteSpace: 'nowrap' }}>
      {translate('health.show_me')}
    </Button>
  );
  return (
    <Alert severity={lost.length > 0 ? 'warning' : 'info'} action={show}>
      {translate(lost.length > 0 ? 'health.lost_notice' : 'health.key_notice', { number: lost.length })}
    </Alert>
  );
}
