import type { ReactElement } from 'react';
import { CreateButton, useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import type { RunStatus } from '../../domain/dispatch/runStatus.ts';
import { Page } from '../common/layout/Page.tsx';
import { type PageTab, PageTabs } from '../common/layout/PageTabs.tsx';
import { PreOrdersTab } from '../warehouses/PreOrdersTab.tsx';
import { AssignTab } from './AssignTab.tsx';
import { DriversTab } from './DriversTab.tsx';
import { RunTable } from './RunTable.tsx';

const DRIVERLESS: RunStatus[] = ['created', 'invited'];

const withStatus = (name: string, status: RunStatus[], isOver?: boolean): PageTab => ({
  name,
  content: <RunTable name={name} filter={{ status }} isOver={isOver} />,
});

export function RunList(): ReactElement {
  const translate = useTranslate();
  const hidden = !mayI('runs', 'edit');
  const tabs: PageTab[] = [
    { name: 'all', content: <RunTable name="all" /> },
    {
      name: 'pre_orders',
      feature: 'warehouses',
      content: <PreOrdersTab />,
      hidden: !mayI('pre_orders', 'plan'),
    },
    { name: 'assign', isAside: true, content: <AssignTab />, hidden },
    withStatus('on_queue', DRIVERLESS),
    {
      name: 'assignment',
      isAside: true,
      content: <RunTable name="assignment" filter={{ status: DRIVERLESS }} withDriverButtons />,
      hidden,
    },
    { ...withStatus('utr', ['assigned']), hint: 'hints.utr' },
    { ...withStatus('oor', ['out_on_road']), hint: 'hints.oor' },
    withStatus('completed', ['completed'], true),
    withStatus('cancelled', ['cancelled'], true),
    { name: 'drivers', content: <DriversTab />, hidden },
  ];
  return (
    <Page title={translate('runs.title')} actions={<CreateButton variant="contained" />}>
      <PageTabs tabs={tabs.map((tab) => ({ ...tab, label: `runs.tabs.${tab.name}` }))} />
    </Page>
  );
}
