import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';

/** From one signed-out page to another. `label` is a text's key. */
export function AuthLink({ to, label }: { to: string; label: string }): ReactElement {
  return (
    <Link component={RouterLink} to={to} variant="body2">
      {useTranslate()(label)}
    </Link>
  );
}
