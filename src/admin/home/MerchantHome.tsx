import ShopIcon from '@mui/icons-material/ShoppingCartOutlined';
import UploadIcon from '@mui/icons-material/Upload';
import { Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { storedSession } from '../../../dataProviders/session.ts';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { CreateOrderButton } from '../../../resources/orders/CreateOrderButton.tsx';
import { Invoices } from './Invoices.tsx';
import { Problems } from './Problems.tsx';
import { Today } from './Today.tsx';

/** What a merchant's staff come for: to book, to see what needs them, what they owe, and how today stands. */
export default function MerchantHome(): ReactElement {
  const translate = useTranslate();
  const actions = mayI('orders', 'create') && (
    <>
      <Button color="secondary" startIcon={<ShopIcon />} component={Link} to="/admin/shops">
        {translate('tabs.shops')}
      </Button>
      <Button variant="outlined" startIcon={<UploadIcon />} component={Link} to="/admin/orders/import">
        {translate('import.action')}
      </Button>
      <CreateOrderButton />
    </>
  );
  return (
    <Page title={translate('home.hello', { name: storedSession()?.first_name })} actions={actions}>
      <Today title="merchant.today">
        <Box sx={{ display: 'grid', gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: '1fr 1fr' }, gap: 1.5 }}>
          <Problems />
          {mayI('statements', 'read') && <Invoices />}
        </Box>
      </Today>
    </Page>
  );
}
