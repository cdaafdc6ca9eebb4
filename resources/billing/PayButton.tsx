import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import type { Statement } from '../../domain/billing/statements.ts';

/** For a merchant's staff. The office passes the link on instead. */
export function PayButton({
  statement: { pay_url },
  variant,
}: {
  statement: Statement;
  variant?: 'contained';
}): ReactNode {
  const translate = useTranslate();
  if (!pay_url || mayI('statements', 'issue')) return null;
  return (
    <Button size="small" variant={variant} href={pay_url} target="_blank">
      {translate('cards.pay')}
    </Button>
  );
}
