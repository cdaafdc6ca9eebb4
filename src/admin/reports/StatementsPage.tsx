import {
  Alert,
  Box,
  Button,
  Card,
  Table,
  TableBody,
  TableCell,
  TableRow,
  TextField,
  Typography,
} from '@mui/material';
import { skipToken, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useCities } from '../../../dataProviders/cities.ts';
import { call } from '../../../dataProviders/http.ts';
import type { Input } from '../../../domain/api/calls.ts';
import { footOf, type Party, type StatementPreview } from '../../../domain/reports/statements.ts';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { PageTabs } from '../../../resources/common/layout/PageTabs.tsx';
import { IssuedStatements } from '../../../resources/reports/IssuedStatements.tsx';
import { InputRow, NamePicker, PeriodInput, useChoices } from '../../../resources/reports/inputs.tsx';
import { PRESETS, todayIn, useAddress } from '../../../resources/reports/periods.ts';
import { useFormat } from '../../ui/format.ts';

type Terms = Input<'GET /statements/preview'>['query'];

function Preview({ preview, terms }: { preview: StatementPreview; terms: Terms }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [isAsking, setAsking] = useState(false);
  const { name, prices, order_count, clocked_seconds, corrections, unfinished, due, tax_percent, currency } =
    preview;
  if (!order_count && !clocked_seconds && !corrections)
    return <EmptyState text={translate('errors.statement_empty')} />;
  const rows = [
    ...prices.map(([reason, amount]): [string, number] => [`orders.money.${reason}`, amount]),
    ...footOf(preview),
  ];
  const facts = [
    `${translate('metrics.orders.label')}: ${order_count}`,
    clocked_seconds && `${translate('orders.money.hours')}: ${format.hours(clocked_seconds)}`,
    corrections && `${translate('statements.correction')}: ${corrections}`,
  ];
  return (
    <Box sx={{ p: 2, display: 'grid', gap: 1.5 }}>
      <div>
        <Typography variant="h6" component="h2">
          {name}
        </Typography>
        <Typography color="textSecondary">{facts.filter(Boolean).join(' · ')}</Typography>
      </div>
      <Table size="small">
        <TableBody>
          {rows.map(([key, amount]) => (
            <TableRow
              key={key}
              sx={{
                '& > .MuiTableCell-root': { px: 0, fontWeight: /\.(net|due)$/.test(key) ? 700 : undefined },
              }}
            >
              <TableCell component="th" scope="row">
                {translate(key, { percent: tax_percent })}
              </TableCell>
              <TableCell align="right">{format.money(amount, currency)}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      {unfinished > 0 && (
        <Alert severity="info">{translate('statements.unfinished', { count: unfinished })}</Alert>
      )}
      {preview.estimated > 0 && (
        <Alert severity="warning">
          {translate('errors.statement_awaits_roads', { count: preview.estimated })}
        </Alert>
      )}
      <Button
        variant="contained"
        disabled={preview.estimated > 0}
        onClick={() => setAsking(true)}
        sx={{ justifySelf: 'end' }}
      >
        {translate('statements.issue')}
      </Button>
      {isAsking && (
        <CommandDialog
          title="statements.issue"
          action="statements.issue"
          done="statements.issued"
          failed="common.create_failed"
          changes={['statements']}
          command={() => call('POST /statements', { body: { statement: { ...terms, tax_percent, due } } })}
          onClose={() => setAsking(false)}
        >
          {translate('statements.confirm', { name, total: format.money(due, currency) })}
        </CommandDialog>
      )}
    </Box>
  );
}

function NewStatement({ party }: { party: Party }): ReactElement {
  const translate = useTranslate();
  const [address, change] = useAddress();
  const [tax, setTax] = useState<string>();
  const isCompany = party === 'company';
  const options = useChoices(isCompany ? 'companies' : 'users', isCompany ? {} : { has_driven: true });
  const party_id = Number(address.id) || (options.length === 1 ? options[0]?.id : undefined);
  const cities = useCities();
  const cityId = options.find(({ id }) => id === party_id)?.city_id ?? Number(address.city);
  const zone = (cities?.find(({ id }) => id === cityId) ?? cities?.[0])?.time_zone ?? 'UTC';
  const usual = PRESETS.last_week(todayIn(zone));
  const period = { from: address.from ?? usual.from, to: address.to ?? usual.to };
  const tax_percent = tax === undefined ? undefined : Number(tax);
  const terms = party_id !== undefined && { party, party_id, ...period, tax_percent };
  const query = useQuery({
    queryKey: ['statements', 'preview', terms],
    queryFn: terms ? () => call('GET /statements/preview', { query: terms }) : skipToken,
  });
  return (
    <>
      <InputRow>
        <NamePicker
          label={isCompany ? 'fields.company_id' : 'fields.user_id'}
          options={options}
          value={party_id}
          onChange={(id) => change({ id })}
        />
        <PeriodInput period={period} zone={zone} onChange={change} />
        <TextField
          type="number"
          label={translate('statements.tax_rate')}
          value={tax ?? query.data?.tax_percent ?? ''}
          onChange={({ target }) => setTax(target.value)}
          slotProps={{ htmlInput: { min: 0, max: 100, step: 'any' } }}
          sx={{ width: 140 }}
        />
      </InputRow>
      <Card sx={{ maxWidth: party_id ? 862 : undefined }}>
        {party_id ? (
          <Loaded query={query}>{(preview) => terms && <Preview preview={preview} terms={terms} />}</Loaded>
        ) : (
          <EmptyState text={translate('statements.choose')} />
        )}
      </Card>
      <IssuedStatements party={party} id={party_id} />
    </>
  );
}

export default function StatementsPage(): ReactElement {
  const tabs = [
    { name: 'company', label: 'resources.companies.name', content: <NewStatement party="company" /> },
    { name: 'driver', label: 'reports.parts.drivers', content: <NewStatement party="driver" /> },
  ];
  return (
    <Page title={useTranslate()('statements.title')}>
      {mayI('statements', 'issue') ? <PageTabs tabs={tabs} /> : <IssuedStatements party="company" />}
    </Page>
  );
}
