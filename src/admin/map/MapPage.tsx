import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate } from 'react-router';
import { Page } from '../../../resources/common/Page.tsx';
import { LiveMap } from './LiveMap.tsx';

export default function MapPage(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  return (
    <Page title={translate('menu.map')} fill>
      <LiveMap onSelect={(id) => navigate(`/admin/orders/${id}`)} />
    </Page>
  );
}
