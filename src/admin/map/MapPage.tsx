import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate } from 'react-router';
import { Page } from '../../../resources/common/Page.tsx';
import { LiveMap } from './LiveMap.tsx';
import { MapLegend } from './MapLegend.tsx';

export default function MapPage(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  return (
    <Page title={translate('menu.map')} fill>
      <Stack sx={{ flex: 1, minWidth: 0, minHeight: 0, gap: 1 }}>
        <MapLegend />
        <LiveMap onSelect={(id) => navigate(`/admin/orders/${id}`)} />
      </Stack>
    </Page>
  );
}
