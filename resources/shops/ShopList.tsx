import { Button, Chip, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { Shop } from '../../domain/booking/shops.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { Standing } from './Standing.tsx';
import { KIND_NAMES, useShops } from './useShops.ts';

const HEADINGS = ['shops.shop', 'fields.status', 'shops.to_look_at'];

/** One company's shops, or all that the user sees. */
export function ShopList({ companyId }: { companyId?: number }): ReactElement {
  const translate = useTranslate();
  const connect = (
    <Button
      variant="contained"
      size="small"
      component={RouterLink}
      to={`/admin/shops/connect${companyId ? `?company_id=${companyId}` : ''}`}
    >
      {translate('shops.connect')}
    </Button>
  );
  const rowOf = (shop: Shop): ReactNode[] => [
    <div key="name">
      <Link component={RouterLink} to={`/admin/shops/${shop.id}`} sx={{ overflowWrap: 'anywhere' }}>
        {shop.name}
      </Link>
      <Typography variant="body2" color="textSecondary">
        {[KIND_NAMES[shop.kind], !companyId && shop.company_name, shop.place_name]
          .filter(Boolean)
          .join(' · ')}
      </Typography>
    </div>,
    <Standing key="standing" shop={shop} />,
    shop.waiting > 0 ? <Chip key="waiting" label={shop.waiting} color="error" size="small" /> : '–',
  ];
  return (
    <Panel title={translate('shops.connected')} text={translate('shops.about')} action={connect}>
      <Loaded query={useShops(companyId)}>
        {(shops) =>
          shops.length === 0 ? (
            <EmptyState text={translate('shops.none')} />
          ) : (
            <PlainTable headings={HEADINGS} rows={shops.map(rowOf)} numericFrom={2} />
          )
        }
      </Loaded>
    </Panel>
  );
}
