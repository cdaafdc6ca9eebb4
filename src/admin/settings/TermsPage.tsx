import { Card, Link as MuiLink, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { call } from '../../../dataProviders/http.ts';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';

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
  const terms = useQuery({
    queryKey: ['terms'],
    queryFn: () => call('GET /terms'),
    meta: { tables: ['object_settings'] },
  });
  return (
    <Page title={translate('settings.groups.terms')}>
      <Loaded query={terms}>
        {({ text }) => (
          <Card sx={{ maxWidth: 760, p: 3 }}>
            {text ? (
              <Typography sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{text}</Typography>
            ) : (
              <EmptyState text={translate('settings.no_terms')} />
            )}
          </Card>
        )}
      </Loaded>
    </Page>
  );
}
