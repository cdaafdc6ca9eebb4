import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { isIntegration } from '../../../domain/platform/integrations.ts';
import { FIRM } from '../../../domain/settings/definition.ts';
import { SETTING_GROUPS } from '../../../domain/settings/index.ts';
import { HistoryTab } from '../../../resources/common/history/HistoryTab.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { PageTabs } from '../../../resources/common/layout/PageTabs.tsx';
import { SettingsForm } from '../../../resources/settings/SettingsForm.tsx';
import { GROUP_EXTRAS } from './groupExtras.ts';

/** What a new firm looks for. The other groups wait under "More". */
const IN_THE_ROW = ['general', 'orders', 'dispatch', 'proofs', 'billing', 'mail'];

function Group({ name }: { name: string }): ReactElement {
  const translate = useTranslate();
  const Extra = GROUP_EXTRAS[name];
  const isLocked = !mayI('firm_settings', 'edit');
  return (
    <>
      {isLocked && (
        <Alert severity="info" sx={{ mb: 2 }}>
          {translate('errors.whole_firm_only')}
        </Alert>
      )}
      <SettingsForm owner={FIRM} group={name} disabled={isLocked} />
      {Extra && <Extra />}
    </>
  );
}

/** The firm's own settings, a tab for each group. */
export default function SettingsPage(): ReactElement {
  const translate = useTranslate();
  const groups = Object.keys(SETTING_GROUPS)
    .filter((name) => !isIntegration(name))
    .map((name) => ({
      name,
      label: `settings.groups.${name}`,
      content: <Group name={name} />,
      isAside: !IN_THE_ROW.includes(name),
      hidden: (name === 'mail' || name === 'travel') && !mayI(name, 'edit'),
    }));
  return (
    <Page title={translate('settings.title')}>
      <PageTabs tabs={[...groups, { name: 'history', content: <HistoryTab />, isAside: true }]} />
    </Page>
  );
}
