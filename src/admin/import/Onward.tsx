import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';

/** Where the imported orders are: among a warehouse's pre-orders, or already with the others. */
export function Onward({ placeId }: { placeId: number }): ReactElement {
  const translate = useTranslate();
  const { data: warehouses } = useGetList(
    'choices/places',
    { filter: { id: placeId, warehouse: true } },
    { enabled: mayI('pre_orders', 'plan') },
  );
  const [label, to] = warehouses?.length
    ? ['planning.plan', `/admin/runs?tab=pre_orders&warehouse=${placeId}`]
    : ['import.see_orders', '/admin/orders'];
  return (
    <Button color="inherit" size="small" component={Link} to={to}>
      {translate(label)}
    </Button>
  );
}
