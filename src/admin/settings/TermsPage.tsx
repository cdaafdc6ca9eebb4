import { Alert, Card, LinearProgress, Link as MuiLink, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { call } from '../../../dataProviders/http.ts';
import { EmptyState } from '../../../resources/common/EmptyState.tsx';
import { Page } from '../../../resources/common/Page.tsx';

export function TermsLink(): ReactElement {
  const translate = useTranslate();
  return (
    <MuiLink component={Link} to="/admin/terms" variant="body2" sx={{ alignSelf: 'start' }}>
      {translate('settings.read_terms')}
    </MuiLink>
  );
}

/** The firm's terms, which every role may read. */
export function TermsPage(): ReactElement {
  const translate = useTranslate();
  const { data, error, isPending } = useQuery({
    queryKey: ['terms'],
    queryFn: () => call<{ text: string }>('GET', '/terms'),
    meta: { tables: ['object_settings'] },
  });
  return (
    <Page title={translate('settings.groups.terms')}>
      {error && <Alert severity="error">{translate(error.message, { _: error.message })}</Alert>}
      {isPending && <LinearProgress aria-label={translate('ra.page.loading')} />}
      {data && (
        <Card sx={{ maxWidth: 760, p: 3 }}>
          {data.text ? (
            <Typography sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{data.text}</Typography>
          ) : (
            <EmptyState text={translate('settings.no_terms')} />
          )}
        </Card>
      )}
    </Page>
  );
}
