import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Page } from '../common/layout/Page.tsx';
import { ShopList } from './ShopList.tsx';

export default function ShopsPage(): ReactElement {
  return (
    <Page title={useTranslate()('tabs.shops')}>
      <ShopList />
    </Page>
  );
}
