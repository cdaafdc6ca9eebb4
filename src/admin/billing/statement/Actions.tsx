import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { BOOKS } from '../../../../dataProviders/billing.ts';
import { call } from '../../../../dataProviders/http.ts';
import type { StatementDetails } from '../../../../domain/billing/statementDetails.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import type { Payment } from '../../../../domain/entities/payment.ts';
import { CommandDialog } from '../../../../resources/common/commands/CommandDialog.tsx';
import { DialogButton } from '../../../../resources/common/commands/DialogButton.tsx';
import { useCommand } from '../../../../resources/common/commands/useCommand.ts';
import { PaymentDialog, RECORDING } from '../../../../resources/payments/PaymentDialog.tsx';
import { useFormat } from '../../../ui/format.ts';
import { CreditDialog } from './CreditDialog.tsx';

function EmailButton({ statement: { id, mails } }: { statement: StatementDetails }): ReactElement {
  const send = useCommand(() => call('POST /statements/{id}/email', { params: { id } }), {
    failed: 'statements.email_failed',
    done: 'statements.email_queued',
    changes: BOOKS,
  });
  return (
    <Button size="small" loading={send.isPending} onClick={() => send.mutate()}>
      {useTranslate()(mails.length > 0 ? 'statements.email_again' : 'statements.email')}
    </Button>
  );
}

function UseCreditDialog({
  statement: { id, credit, balance, currency },
  onClose,
}: {
  statement: StatementDetails;
  onClose: () => void;
}): ReactElement {
  const amount = useFormat().money(Math.min(credit, balance), currency);
  return (
    <CommandDialog
      {...RECORDING}
      title="payments.use_credit"
      action="payments.use_credit"
      command={() => call('POST /statements/{id}/use_credit', { params: { id } })}
      onClose={onClose}
    >
      {useTranslate()('payments.help.use_credit', { amount })}
    </CommandDialog>
  );
}

/** What the office can do with a statement as it stands. */
export function StatementActions({ statement }: { statement: StatementDetails }): ReactElement {
  const { id, kind, party, balance, due, cash, cash_held, credit, creditable, currency, settlements } =
    statement;
  const owed = kind === 'statement' ? due + amountOf(settlements) : balance;
  function recording(what: Payment['kind'], amount: number, variant?: 'contained'): ReactElement {
    const payment = { kind: what, statement_id: id, amount };
    return (
      <DialogButton
        label={`payments.record.${what}`}
        variant={variant}
        dialog={(onClose) => <PaymentDialog payment={payment} currency={currency} onClose={onClose} />}
      />
    );
  }
  return (
    <>
      {statement.state !== 'cancelled' && <EmailButton statement={statement} />}
      {creditable !== null && (
        <DialogButton
          label="statements.kinds.credit_note"
          dialog={(onClose) => <CreditDialog invoice={statement} onClose={onClose} />}
        />
      )}
      {balance > 0 && party === 'company' && recording('write_off', balance)}
      {balance > 0 && credit > 0 && (
        <DialogButton
          label="payments.use_credit"
          variant="outlined"
          dialog={(onClose) => <UseCreditDialog statement={statement} onClose={onClose} />}
        />
      )}
      {owed > 0 && recording('payment', owed, 'contained')}
      {balance < 0 &&
        recording(party === 'company' && cash > cash_held ? 'payout' : 'refund', -balance, 'contained')}
    </>
  );
}
