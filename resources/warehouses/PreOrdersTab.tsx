import { Card, MenuItem, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { MakeMissing } from '../common/commands/MakeMissing.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { useUrlState } from '../common/layout/useUrlState.ts';
import { StockView } from './StockView.tsx';

/** Any warehouse's pre-orders, also for those who may not open the warehouse itself. */
export function PreOrdersTab(): ReactElement {
  const translate = useTranslate();
  const [{ warehouse }, change] = useUrlState();
  const query = useGetList<{ id: number; name: string }>('choices/places', {
    filter: { warehouse: true },
    sort: { field: 'name', order: 'ASC' },
    pagination: { page: 1, perPage: 1000 },
  });
  return (
    <Loaded query={query}>
      {(all) => {
        const id = (all.find((each) => String(each.id) === warehouse) ?? all[0])?.id;
        if (!id)
          return (
            <Card>
              <EmptyState text={translate('warehouses.empty')} action={<MakeMissing missing="warehouse" />} />
            </Card>
          );
        return (
          <>
            {all.length > 1 && (
              <TextField
                select
                size="small"
                label={translate('fields.warehouse')}
                value={id}
                sx={{ width: 280 }}
                onChange={(event) => change({ warehouse: event.target.value })}
              >
                {all.map((each) => (
                  <MenuItem key={each.id} value={each.id}>
                    {each.name}
                  </MenuItem>
                ))}
              </TextField>
            )}
            <StockView key={id} warehouseId={id} />
          </>
        );
      }}
    </Loaded>
  );
}
