import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { queryText } from '../../dataProviders/reports.ts';
import { Page } from '../common/layout/Page.tsx';
import { TabBar } from '../common/layout/TabBar.tsx';

const TABS = ['run', 'company', 'driver', 'debt', 'payments', 'bank', 'accounts'] as const;
export type BillingTab = (typeof TABS)[number];

export const billingPath = (tab: BillingTab): string =>
  tab === 'payments' ? '/admin/payments' : `/admin/statements?tab=${tab}`;

export const statementPath = (id: number): string => `/admin/statements/${id}`;

export const accountPath = (companyId: number, currency?: string): string =>
  `/admin/statements/accounts/${companyId}?${queryText({ currency })}`;

/** The office's billing pages, under one title and one row of tabs. */
export function BillingFrame({
  open,
  actions,
  children,
}: {
  open: BillingTab;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  const translate = useTranslate();
  return (
    <Page title={translate('menu.billing')} actions={actions}>
      <TabBar
        open={open}
        tabs={TABS.map((name) => ({ name, label: translate(`billing.tabs.${name}`), to: billingPath(name) }))}
      />
      {children}
    </Page>
  );
}
