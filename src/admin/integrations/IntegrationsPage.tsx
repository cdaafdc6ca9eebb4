import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useLocation, useSearchParams } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { INTEGRATIONS, type Integration } from '../../../domain/platform/integrations.ts';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { TabBar } from '../../../resources/common/layout/TabBar.tsx';
import { Conflicts } from './Conflicts.tsx';
import { Connection } from './Connection.tsx';
import { StripeWebhook } from './StripeWebhook.tsx';
import { SyncPanel } from './SyncPanel.tsx';

const DEPUTY_PATH = '/admin/deputy-integration';
const NOMINATIM_POLICY = 'https://operations.osmfoundation.org/policies/nominatim/';

const pathOf = (name: Integration): string =>
  name === 'deputy' ? DEPUTY_PATH : `/admin/integrations?tab=${name}`;

/** A tab for each integration. Deputy's has a path of its own. */
export default function IntegrationsPage(): ReactElement {
  const translate = useTranslate();
  const [params] = useSearchParams();
  const isDeputy = useLocation().pathname.startsWith(DEPUTY_PATH);
  const open = isDeputy ? 'deputy' : (INTEGRATIONS.find((name) => name === params.get('tab')) ?? 'geocoder');
  return (
    <Page title={translate('integrations.title')}>
      <TabBar
        open={open}
        tabs={INTEGRATIONS.map((name) => ({
          name,
          label: translate(`settings.groups.${name}`),
          to: pathOf(name),
        }))}
      />
      <Connection key={open} name={open}>
        {(state) => (
          <>
            {(open === 'bamboo' || open === 'deputy') && <SyncPanel name={open} report={state.report} />}
            {open === 'bamboo' && <Conflicts />}
          </>
        )}
      </Connection>
      {open === 'stripe' && mayI('integrations', 'edit') && <StripeWebhook />}
      {open === 'geocoder' && (
        <Link
          href={NOMINATIM_POLICY}
          target="_blank"
          rel="noreferrer"
          variant="body2"
          sx={{ alignSelf: 'start' }}
        >
          {translate('integrations.nominatim_policy')}
        </Link>
      )}
    </Page>
  );
}
