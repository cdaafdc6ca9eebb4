import { Link } from '@mui/material';
import { type ReactNode, use } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { queryText } from '../../dataProviders/reports.ts';
import type { Party } from '../../domain/billing/statements.ts';
import { ReportContext } from './figures.tsx';

/** To the statement for the period on show. */
export function StatementLink({ party, id }: { party: Party; id: number | undefined }): ReactNode {
  const translate = useTranslate();
  const { city_id: city, from, to } = use(ReportContext).filter;
  if (!id || !mayI('statements', 'issue')) return null;
  return (
    <Link
      component={RouterLink}
      to={`/admin/statements?${queryText({ tab: party, id, city, from, to })}`}
      underline="hover"
    >
      {translate(party === 'company' ? 'statements.kinds.invoice' : 'statements.kinds.payslip')}
    </Link>
  );
}
