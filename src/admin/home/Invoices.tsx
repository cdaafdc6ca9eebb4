import { Link, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { BOOKS, callPage } from '../../../dataProviders/billing.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { useFormat } from '../../ui/format.ts';
import { LinkRow } from './LinkRow.tsx';

const SHOWN = 3;

/** A merchant's unpaid invoices, the first to fall due first. */
export function Invoices(): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const query = useQuery({
    queryKey: ['statements', 'unpaid'],
    queryFn: () =>
      callPage('GET /statements', {
        query: {
          party: 'company',
          state: 'unpaid',
          sort_by: 'due_on',
          sort_order: 'asc',
          page: 1,
          per_page: SHOWN,
        },
      }),
    meta: { tables: BOOKS },
  });
  const more = (query.data?.total ?? 0) - SHOWN;
  const all = (
    <Link component={RouterLink} to="/admin/statements" variant="body2">
      {translate('merchant.all_invoices')}
    </Link>
  );
  return (
    <Panel title={translate('merchant.invoices')} action={all}>
      <Loaded query={query}>
        {({ rows }) => (
          <div>
            {rows.map(({ id, number, due_on, balance, currency, state }) => (
              <LinkRow
                key={id}
                to={`/admin/statements/${id}`}
                text={number}
                detail={
                  due_on
                    ? translate(state === 'overdue' ? 'merchant.overdue' : 'merchant.due', {
                        day: format.plainDate(due_on),
                      })
                    : undefined
                }
                figure={format.money(balance, currency)}
                isAlarm={state === 'overdue'}
              />
            ))}
            {rows.length === 0 && (
              <Typography color="textSecondary">{translate('merchant.all_paid')}</Typography>
            )}
            {more > 0 && (
              <Typography color="textSecondary">
                {translate('merchant.more_unpaid', { count: more })}
              </Typography>
            )}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
