import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import type { Settlement } from '../../domain/billing/accounts.ts';
import { statementPath } from './BillingFrame.tsx';
import { TextLink } from './parts.tsx';

/** A line of an account, as a link to its statement or, for the office, its payment. */
export function EntryName({ entry }: { entry: Settlement & { is_reversal?: boolean } }): ReactNode {
  const translate = useTranslate();
  const { kind, numbers, statement_id, payment_id, is_reversal } = entry;
  const what = translate(payment_id ? `resources.payments.choices.${kind}` : `statements.kinds.${kind}`);
  const name = [is_reversal ? translate('payments.reversal_of', { what }) : what, numbers]
    .filter(Boolean)
    .join(' · ');
  if (statement_id)
    return (
      <TextLink to={statementPath(statement_id)}>
        {what}{' '}
        <Box component="span" sx={{ whiteSpace: 'nowrap' }}>
          {numbers}
        </Box>
      </TextLink>
    );
  return mayI('payments', 'read') ? <TextLink to={`/admin/payments/${payment_id}`}>{name}</TextLink> : name;
}
