import { Alert, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Fragment } from 'react';
import { useTranslate } from 'react-admin';
import { BOOKS } from '../../../../dataProviders/billing.ts';
import { call } from '../../../../dataProviders/http.ts';
import { idsOf, nth } from '../../../../domain/collections/lists.ts';
import { billingPath, statementPath } from '../../../../resources/billing/BillingFrame.tsx';
import { TextLink } from '../../../../resources/billing/parts.tsx';
import { useCommand } from '../../../../resources/common/commands/useCommand.ts';

const NAMED = 5;
const FAILED = { state: 'mail_failed' } as const;

/** Emails that did not go, or may not have. Only the first kind is sent again all together. */
export function FailedMails(): ReactNode {
  const translate = useTranslate();
  const { data = [] } = useQuery({
    queryKey: ['statements', FAILED],
    queryFn: () => call('GET /statements', { query: FAILED }),
    refetchInterval: 5000,
  });
  const statement_ids = idsOf(data.filter(({ mail_state }) => mail_state === 'failed'));
  const again = useCommand(
    async () => {
      const { results } = await call('POST /statements/any/email', { body: { statement_ids } });
      const refused = results.find(({ ok }) => !ok);
      if (refused) throw new Error(refused.message ?? '');
    },
    {
      failed: 'statements.email_failed',
      done: 'statements.email_queued',
      changes: [...BOOKS, 'billing_runs'],
    },
  );
  if (data.length === 0) return null;
  const action = statement_ids.length > 0 && (
    <Button color="inherit" size="small" loading={again.isPending} onClick={() => again.mutate()}>
      {translate('statements.email_again')}
    </Button>
  );
  return (
    <Alert severity="warning" action={action}>
      {translate('billing_runs.mails_failed', { smart_count: data.length })}{' '}
      {data.slice(0, NAMED).map(({ id, number, name }) => (
        <Fragment key={id}>
          <TextLink to={statementPath(id)}>
            {number} ({name})
          </TextLink>{' '}
        </Fragment>
      ))}
      {data.length > NAMED && (
        <TextLink to={`${billingPath(nth(data, NAMED).party)}&state=mail_failed`}>…</TextLink>
      )}
    </Alert>
  );
}
