import { Alert, Button } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import { useWayBack } from '../lists/useWayBack.ts';

/** Where each thing is made, and who may. */
const WAYS = {
  city: { to: 'cities/create', needs: ['cities', 'create'] },
  company: { to: 'companies/create', needs: ['companies', 'create'] },
  site: { to: 'places/create', needs: ['places', 'create'] },
  warehouse: { to: 'warehouses/create', needs: ['places', 'create'] },
  driver: { to: 'drivers/create', needs: ['users', 'create'] },
  shift: { to: 'shifts', needs: ['shifts', 'create'] },
  mail: { to: 'settings?tab=mail', needs: ['settings', 'edit'] },
} as const;

type Missing = keyof typeof WAYS;

const MISSING_BY_CODE: Record<string, Missing> = {
  no_city: 'city',
  router_needs_city: 'city',
  no_mail: 'mail',
  nobody_on_shift: 'shift',
};

/** What a refusal says is missing. */
export const missingIn = (error: unknown): Missing | undefined =>
  MISSING_BY_CODE[errorBodyOf(error).code ?? ''];

interface Props {
  missing: Missing | undefined;
  /** In an alert, whose colour it takes. */
  isInAlert?: boolean;
}

/** Goes beside words that name a missing record. Once that is made, the user is brought back. */
export function MakeMissing({ missing, isInAlert }: Props): ReactNode {
  const translate = useTranslate();
  const back = useWayBack();
  if (!missing) return null;
  const {
    to,
    needs: [subject, action],
  } = WAYS[missing];
  if (!mayI(subject, action)) return null;
  return (
    <Button
      component={Link}
      to={`/admin/${to}`}
      state={{ back }}
      size="small"
      sx={{ whiteSpace: 'nowrap' }}
      {...(isInAlert ? { color: 'inherit' } : { variant: 'contained' })}
    >
      {translate(`common.make.${missing}`)}
    </Button>
  );
}

/** As a notification. */
export const missingAlert = (words: string, missing: Missing): ReactElement => (
  <Alert severity="error" variant="filled" action={<MakeMissing missing={missing} isInAlert />}>
    {words}
  </Alert>
);
