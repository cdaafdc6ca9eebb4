import { Alert, Box, Button, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { BOOKS } from '../../../dataProviders/billing.ts';
import { useCity } from '../../../dataProviders/cities.ts';
import { call } from '../../../dataProviders/http.ts';
import type { Input } from '../../../domain/api/calls.ts';
import type { Party, StatementPreview } from '../../../domain/billing/statements.ts';
import { accountPath } from '../../../resources/billing/BillingFrame.tsx';
import { TextLink } from '../../../resources/billing/parts.tsx';
import { StatementList } from '../../../resources/billing/StatementList.tsx';
import { Totals } from '../../../resources/billing/Totals.tsx';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { useSettled } from '../../../resources/common/inputs/useSettled.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { Section } from '../../../resources/reports/figures.tsx';
import { InputRow, NamePicker, PeriodInput, useAllNamed } from '../../../resources/reports/inputs.tsx';
import { periodIn } from '../../../resources/reports/periods.ts';
import { useFormat } from '../../ui/format.ts';
import { EmailSwitch } from './EmailSwitch.tsx';
import { PaymentLists } from './PaymentLists.tsx';
import { percentIn, TaxInput } from './TaxInput.tsx';

type Terms = Input<'GET /statements/preview'>['query'];

function IssueDialog({
  preview,
  terms,
  onClose,
}: {
  preview: StatementPreview;
  terms: Terms;
  onClose: () => void;
}): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { party, name, total, due, currency, email } = preview;
  return (
    <CommandDialog
      title={`statements.issue.${party}`}
      action={`statements.issue.${party}`}
      done="statements.issued"
      failed="common.create_failed"
      changes={BOOKS}
      defaultValues={{ email: Boolean(email) }}
      command={(values) =>
        call('POST /statements', { body: { statement: { ...terms, due, email: values.email } } })
      }
      onClose={onClose}
    >
      <Typography sx={{ mb: 1 }}>
        {translate('statements.confirm', { name, total: format.money(total, currency) })}
      </Typography>
      <EmailSwitch address={email} />
    </CommandDialog>
  );
}

function Preview({ preview, terms }: { preview: StatementPreview; terms: Terms }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const [isAsking, setAsking] = useState(false);
  const { party, order_count, clocked_seconds, corrections, unfinished, estimated } = preview;
  if (!order_count && !clocked_seconds && !corrections)
    return (
      <Typography color="textSecondary" sx={{ px: 2, pb: 2 }}>
        {translate('errors.statement_empty')}
      </Typography>
    );
  const facts = [
    `${translate('metrics.orders.label')}: ${order_count}`,
    clocked_seconds && `${translate('orders.money.hours')}: ${format.hours(clocked_seconds)}`,
    corrections && `${translate('statements.correction')}: ${corrections}`,
  ];
  return (
    <>
      <Totals statement={preview} />
      <Box sx={{ p: 2, display: 'grid', gap: 1.5 }}>
        {unfinished > 0 && (
          <Alert severity="info">{translate('statements.unfinished', { count: unfinished })}</Alert>
        )}
        {estimated > 0 && (
          <Alert severity="warning">{translate('errors.statement_awaits_roads', { count: estimated })}</Alert>
        )}
        <Box sx={{ display: 'flex', justifyContent: 'space-between', alignItems: 'center', gap: 1 }}>
          <Typography variant="body2" color="textSecondary">
            {facts.filter(Boolean).join(' · ')}
          </Typography>
          <Button variant="contained" disabled={estimated > 0} onClick={() => setAsking(true)}>
            {translate(`statements.issue.${party}`)}
          </Button>
        </Box>
      </Box>
      {isAsking && <IssueDialog preview={preview} terms={terms} onClose={() => setAsking(false)} />}
    </>
  );
}

/** What one party's statement for a period would hold. */
function NextStatement({ party, id, cityId }: { party: Party; id: number; cityId?: number }): ReactElement {
  const translate = useTranslate();
  const [address, change] = useUrlState();
  const [tax, setTax] = useState('');
  const zone = useCity(cityId ?? Number(address.city))?.time_zone ?? 'UTC';
  const period = periodIn(address, zone);
  const terms = {
    party,
    party_id: id,
    ...period,
    tax_percent: percentIn(useSettled(tax)),
    currency: address.currency,
  };
  const query = useQuery({
    queryKey: ['statements', 'preview', terms],
    queryFn: () => call('GET /statements/preview', { query: terms }),
  });
  return (
    <Box sx={{ maxWidth: 720 }}>
      <Section
        title={translate(`statements.next.${party}`)}
        action={
          party === 'company' && (
            <Box sx={{ pr: 1, typography: 'body2' }}>
              <TextLink to={accountPath(id)}>{translate('debt.account')}</TextLink>
            </Box>
          )
        }
      >
        <Box sx={{ px: 2, pb: 1 }}>
          <InputRow>
            <PeriodInput period={period} zone={zone} onChange={change} />
            <TaxInput value={tax} usual={query.data?.tax_percent} onChange={setTax} />
          </InputRow>
        </Box>
        <Loaded query={query}>{(preview) => <Preview preview={preview} terms={terms} />}</Loaded>
      </Section>
    </Box>
  );
}

/** The invoices or the payslips. Choosing a company or a driver also shows what their next would hold. */
export function PartyStatements({ party }: { party: Party }): ReactElement {
  const [address, change] = useUrlState();
  const isCompany = party === 'company';
  const options = useAllNamed(isCompany ? 'companies' : 'users', isCompany ? {} : { has_driven: true });
  const id = Number(address.id) || undefined;
  return (
    <StatementList
      party={party}
      id={id}
      above={
        id ? (
          <NextStatement
            key={id}
            party={party}
            id={id}
            cityId={options.find((each) => each.id === id)?.city_id}
          />
        ) : (
          !isCompany && <PaymentLists />
        )
      }
    >
      <NamePicker
        label={isCompany ? 'fields.company_id' : 'fields.user_id'}
        options={options}
        value={id}
        onChange={(chosen) => change({ id: chosen, page: undefined, currency: undefined })}
      />
    </StatementList>
  );
}
