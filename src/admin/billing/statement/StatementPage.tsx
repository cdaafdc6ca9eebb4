import { Alert, Box, Card } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Fragment } from 'react';
import { useTranslate } from 'react-admin';
import { useParams } from 'react-router';
import { mayI } from '../../../../dataProviders/authProvider.ts';
import { BOOKS } from '../../../../dataProviders/billing.ts';
import { call } from '../../../../dataProviders/http.ts';
import type { StatementDetails } from '../../../../domain/billing/statementDetails.ts';
import type { StatementMail } from '../../../../domain/billing/statements.ts';
import { accountPath, billingPath, statementPath } from '../../../../resources/billing/BillingFrame.tsx';
import { EntryName } from '../../../../resources/billing/EntryName.tsx';
import { FileButton } from '../../../../resources/billing/FileButton.tsx';
import { PayButton } from '../../../../resources/billing/PayButton.tsx';
import { StateChip, TextLink } from '../../../../resources/billing/parts.tsx';
import { Totals } from '../../../../resources/billing/Totals.tsx';
import { CopyField } from '../../../../resources/common/inputs/CopyField.tsx';
import { Facts } from '../../../../resources/common/layout/Facts.tsx';
import { Loaded } from '../../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../../resources/common/layout/Page.tsx';
import { PlainTable } from '../../../../resources/common/lists/PlainTable.tsx';
import { joined } from '../../../../resources/orders/wordsOf.ts';
import { Columns, Section } from '../../../../resources/reports/figures.tsx';
import { useFormat } from '../../../ui/format.ts';
import { StatementActions } from './Actions.tsx';
import { Jobs } from './Jobs.tsx';

const MAIL_POLL_MILLISECONDS = 2000;

function About({ statement }: { statement: StatementDetails }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { party, company_id, name, currency, first_day, last_day, due_on, related } = statement;
  const links = related.map(({ id, number }) => (
    <Fragment key={id}>
      <TextLink to={statementPath(id)}>{number}</TextLink>{' '}
    </Fragment>
  ));
  const facts: ComponentProps<typeof Facts>['facts'] = [
    [
      party === 'company' ? 'fields.company_id' : 'fields.user_id',
      company_id && mayI('payments', 'read') ? (
        <TextLink key="name" to={accountPath(company_id, currency)}>
          {name}
        </TextLink>
      ) : (
        name
      ),
    ],
    ['reports.period', `${format.plainDate(first_day)} – ${format.plainDate(last_day)}`],
    ['statements.issued', joined([format.plainDate(statement.issued_on), statement.issuer_name])],
    ['statements.due_on', due_on && format.plainDate(due_on)],
    [
      statement.credited_id ? 'statements.kinds.invoice' : 'statements.kinds.credit_note',
      links.length > 0 ? links : null,
    ],
    ['credits.reason', joined([statement.note, statement.bills_again && translate('print.cancels')]) || null],
    [
      'settings.firm_bank_details.label',
      statement.balance > 0 && party === 'company' && !mayI('payments', 'read')
        ? statement.sender?.bank_details
        : null,
    ],
  ];
  return (
    <Card sx={{ p: 2, whiteSpace: 'pre-line' }}>
      <Facts facts={facts} />
    </Card>
  );
}

function Settlements({
  statement: { kind, settlements, due, balance, currency, issued_on },
}: {
  statement: StatementDetails;
}): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const rows = [
    [format.plainDate(issued_on), translate(`statements.kinds.${kind}`), format.money(due, currency)],
    ...settlements.map((each) => [
      format.plainDate(each.day),
      each.statement_id && each.kind !== 'credit_note' && each.amount < 0 ? (
        <TextLink key="name" to={statementPath(each.statement_id)}>
          {translate('statements.credit_from', { number: each.numbers })}
        </TextLink>
      ) : (
        <EntryName key="name" entry={each} />
      ),
      format.money(each.amount, currency),
    ]),
  ];
  const last = [
    '',
    <strong key="name">{translate('statements.balance')}</strong>,
    <strong key="amount">{format.money(balance, currency)}</strong>,
  ];
  return (
    <Card>
      <PlainTable
        headings={['people.day', 'statements.item', 'orders.money.amount']}
        rows={kind === 'statement' ? rows : [...rows, last]}
        numericFrom={2}
      />
    </Card>
  );
}

function Mails({ mails }: { mails: StatementMail[] }): ReactNode {
  const [translate, format] = [useTranslate(), useFormat()];
  if (mails.length === 0) return null;
  const rowOf = ({ updated_at, address, is_reminder, state, cause }: StatementMail): ReactNode[] => [
    format.moment(updated_at),
    address,
    <Box key="state" sx={{ color: cause || state === 'unsure' ? 'warning.main' : undefined }}>
      {joined([
        is_reminder && translate('statements.reminder'),
        translate(`statements.mail_states.${state}`),
        cause,
      ])}
    </Box>,
  ];
  return (
    <Card>
      <PlainTable headings={['statements.emails', 'fields.email', 'fields.status']} rows={mails.map(rowOf)} />
    </Card>
  );
}

function Shown({ statement }: { statement: StatementDetails }): ReactElement {
  const translate = useTranslate();
  const { kind, number, party, order_count, clocked_seconds } = statement;
  const actions = (
    <>
      {(['pdf', 'csv', 'xlsx'] as const).map((format) => (
        <FileButton key={format} statement={statement} format={format} />
      ))}
      <PayButton statement={statement} variant="contained" />
      {mayI('statements', 'issue') && <StatementActions statement={statement} />}
    </>
  );
  return (
    <Page
      parent={{ label: translate('menu.billing'), to: billingPath(party) }}
      title={`${translate(`statements.kinds.${kind}`)} ${number}`}
      badge={<StateChip statement={statement} />}
      actions={actions}
    >
      {kind === 'statement' && <Alert severity="info">{translate('statements.untracked')}</Alert>}
      <Columns>
        <Box sx={{ display: 'grid', gap: 1.5, alignContent: 'start' }}>
          <About statement={statement} />
          <Settlements statement={statement} />
          {statement.pay_url && mayI('statements', 'issue') && (
            <Card sx={{ p: 2 }}>
              <CopyField label="cards.link" value={statement.pay_url} />
            </Card>
          )}
          <Mails mails={statement.mails} />
        </Box>
        <div>
          <Section title={translate('statements.as_issued')}>
            <Totals statement={statement} />
          </Section>
        </div>
      </Columns>
      {(order_count > 0 || clocked_seconds !== 0) && <Jobs key={statement.id} statement={statement} />}
    </Page>
  );
}

export default function StatementPage(): ReactElement {
  const id = Number(useParams().id);
  const query = useQuery({
    queryKey: ['statements', 'details', id],
    queryFn: () => call('GET /statements/{id}/details', { params: { id } }),
    refetchInterval: ({ state }) =>
      ['waiting', 'sending'].includes(state.data?.mail_state ?? '') && MAIL_POLL_MILLISECONDS,
    meta: { tables: BOOKS },
  });
  return <Loaded query={query}>{(statement) => <Shown statement={statement} />}</Loaded>;
}
