import { Alert, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { RadioButtonGroupInput, required, TextInput, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { BOOKS } from '../../../../dataProviders/billing.ts';
import { call } from '../../../../dataProviders/http.ts';
import type { StatementDetails, StatementJob } from '../../../../domain/billing/statementDetails.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import { statementPath } from '../../../../resources/billing/BillingFrame.tsx';
import { CommandDialog } from '../../../../resources/common/commands/CommandDialog.tsx';
import { AmountInput } from '../../../../resources/common/inputs/AmountInput.tsx';
import { useFormat } from '../../../ui/format.ts';
import { EmailSwitch } from '../EmailSwitch.tsx';

const WAYS = ['net', 'whole', 'bill_again'] as const;

function Ways({ invoice: { currency, creditable, related } }: { invoice: StatementDetails }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const way = useWatch({ name: 'way' });
  const ways = WAYS.filter((each) => each === 'bill_again' || creditable);
  const help = translate('credits.most', { amount: format.money(creditable ?? 0, currency) });
  return (
    <>
      <RadioButtonGroupInput
        source="way"
        label={false}
        row={false}
        choices={ways.map((id) => ({ id, name: `credits.ways.${id}` }))}
        helperText={false}
      />
      {way === 'bill_again' && related.length > 0 && (
        <Alert severity="info">{translate('credits.undoes_earlier')}</Alert>
      )}
      {way === 'net' && (
        <AmountInput
          source="net"
          label="credits.net"
          helperText={<span>{help}</span>}
          currency={currency}
          validate={required()}
        />
      )}
    </>
  );
}

/** With `jobs` it credits those. Otherwise it asks how much. */
export function CreditDialog({
  invoice,
  jobs,
  onClose,
}: {
  invoice: StatementDetails;
  jobs?: StatementJob[];
  onClose: () => void;
}): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const navigate = useNavigate();
  async function credit({ way, net, reason, email }: FieldValues): Promise<void> {
    const what = jobs
      ? { order_ids: jobs.flatMap(({ order_id }) => order_id ?? []) }
      : { net: way === 'net' ? net : undefined, bill_again: way === 'bill_again' };
    const { id } = await call('POST /statements/{id}/credit_notes', {
      params: { id: invoice.id },
      body: { credit_note: { ...what, reason, email } },
    });
    navigate(statementPath(id));
  }
  return (
    <CommandDialog
      title="credits.issue"
      action="credits.issue"
      done="statements.issued"
      failed="common.create_failed"
      changes={BOOKS}
      defaultValues={{ way: invoice.creditable ? 'net' : 'bill_again', email: Boolean(invoice.email) }}
      command={credit}
      onClose={onClose}
    >
      {jobs ? (
        <Typography sx={{ mb: 1 }}>
          {translate('credits.of_jobs', {
            smart_count: jobs.length,
            amount: format.money(amountOf(jobs), invoice.currency),
          })}
        </Typography>
      ) : (
        <Ways invoice={invoice} />
      )}
      <TextInput
        source="reason"
        label="credits.reason"
        helperText="credits.reason_help"
        validate={required()}
      />
      <EmailSwitch address={invoice.email} />
    </CommandDialog>
  );
}
