import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate, useParams } from 'react-router';
import { call } from '../../dataProviders/http.ts';
import type { Shop } from '../../domain/booking/shops.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Page } from '../common/layout/Page.tsx';
import { PageTabs } from '../common/layout/PageTabs.tsx';
import { ConnectionTab } from './ConnectionTab.tsx';
import { OrdersTab } from './OrdersTab.tsx';
import { RulesTab } from './RulesTab.tsx';
import { Standing } from './Standing.tsx';
import { changeShop, SHOP_OUTCOME, useShop } from './useShops.ts';

function OpenShop({ shop }: { shop: Shop }): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const pause = useCommand(() => changeShop(shop, { paused: !shop.paused }), SHOP_OUTCOME);
  async function remove(): Promise<void> {
    await call('DELETE /shops/{id}', {
      params: { id: shop.id },
      query: { force: shop.waiting > 0 ? 'true' : 'false' },
    });
    navigate('/admin/shops');
  }
  const removeDialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      {...SHOP_OUTCOME}
      destructive
      title="shops.remove"
      action="shops.remove"
      command={remove}
      onClose={onClose}
    >
      <Explanation text="shops.remove_help" />
      {shop.waiting > 0 && (
        <Alert severity="warning">{translate('shops.remove_waiting', { count: shop.waiting })}</Alert>
      )}
    </CommandDialog>
  );
  const actions = (
    <>
      <Button size="small" variant="outlined" loading={pause.isPending} onClick={() => pause.mutate()}>
        {translate(shop.paused ? 'shops.resume' : 'shops.pause')}
      </Button>
      <DialogButton label="shops.remove" dialog={removeDialog} />
    </>
  );
  const tabs = [
    { name: 'orders', label: 'resources.orders.name', content: <OrdersTab shop={shop} /> },
    { name: 'connection', label: 'shops.connection', content: <ConnectionTab shop={shop} /> },
    { name: 'rules', label: 'shops.rules', content: <RulesTab shop={shop} /> },
  ];
  return (
    <Page
      title={shop.name}
      parent={{ label: translate('tabs.shops'), to: '/admin/shops' }}
      badge={<Standing shop={shop} />}
      actions={actions}
    >
      {shop.paused && (
        <Alert severity="warning" sx={{ maxWidth: 880 }}>
          {translate('shops.paused_help')}
        </Alert>
      )}
      <PageTabs tabs={tabs} />
    </Page>
  );
}

export default function ShopPage(): ReactElement {
  return (
    <Loaded query={useShop(Number(useParams().id))}>
      {(shop) => <OpenShop key={shop.id} shop={shop} />}
    </Loaded>
  );
}
