import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useParams } from 'react-router';
import { billingPath } from '../../../resources/billing/BillingFrame.tsx';
import { AccountActions, CompanyAccount, useAccount } from '../../../resources/billing/CompanyAccount.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';

export default function AccountPage(): ReactElement {
  const translate = useTranslate();
  const query = useAccount(Number(useParams().id), useUrlState()[0].currency);
  return (
    <Loaded query={query}>
      {(account) => (
        <Page
          parent={{ label: translate('billing.tabs.debt'), to: billingPath('debt') }}
          title={account.name}
          actions={<AccountActions account={account} />}
        >
          <CompanyAccount account={account} />
        </Page>
      )}
    </Loaded>
  );
}
