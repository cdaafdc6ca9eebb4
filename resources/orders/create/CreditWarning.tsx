import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { useFormat } from '../../../src/ui/format.ts';

/** Warns if this booking leaves the company over its credit limit. It never stops one. */
export function CreditWarning({ companyId, price }: { companyId: number; price: number }): ReactNode {
  const [translate, format] = [useTranslate(), useFormat()];
  const { data } = useQuery({
    queryKey: ['statements', 'credit', companyId, price],
    queryFn: () => call('GET /companies/{id}/credit', { params: { id: companyId }, query: { price } }),
    gcTime: 0,
  });
  if (!data?.is_over) return null;
  const { used, limit, currency } = data;
  return (
    <Alert severity="warning" sx={{ mb: 1 }}>
      {used === null || limit === null
        ? translate('orders.create.over_limit')
        : translate('orders.create.over_limit_by', {
            used: format.money(used, currency),
            limit: format.money(limit, currency),
          })}
    </Alert>
  );
}
