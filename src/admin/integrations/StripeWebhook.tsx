import { Alert, Box, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { CopyField } from '../../../resources/common/inputs/CopyField.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';

/** What to enter in Stripe's dashboard, which then gives the signing secret. */
export function StripeWebhook(): ReactElement {
  const translate = useTranslate();
  const query = useQuery({ queryKey: ['stripe_webhook'], queryFn: () => call('GET /stripe/webhook') });
  return (
    <Panel title={translate('cards.webhook.title')} text={translate('cards.webhook.help')}>
      <Loaded query={query}>
        {({ url, events }) => (
          <>
            <CopyField label="cards.webhook.address" value={url} />
            {!url.startsWith('https:') && (
              <Alert severity="warning">{translate('cards.webhook.needs_https')}</Alert>
            )}
            <div>
              <Typography variant="body2" color="textSecondary">
                {translate('cards.webhook.events')}
              </Typography>
              <Box component="ul" sx={{ m: 0, pl: 2.5, overflowWrap: 'anywhere' }}>
                {events.map((event) => (
                  <li key={event}>
                    <code>{event}</code>
                  </li>
                ))}
              </Box>
            </div>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
