import { Box, Button, Card, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { BOOKS } from '../../../../dataProviders/billing.ts';
import { useCity } from '../../../../dataProviders/cities.ts';
import { call } from '../../../../dataProviders/http.ts';
import { queryClient } from '../../../../dataProviders/queryClient.ts';
import type { AccountsFormat, NextExport } from '../../../../domain/billing/accountsExports.ts';
import { rateText } from '../../../../domain/billing/tax.ts';
import { TextLink } from '../../../../resources/billing/parts.tsx';
import { useCommand } from '../../../../resources/common/commands/useCommand.ts';
import { CityPicker } from '../../../../resources/common/inputs/CityPicker.tsx';
import { AwaitCities } from '../../../../resources/common/layout/AwaitCities.tsx';
import { EmptyState } from '../../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../../resources/common/layout/Loaded.tsx';
import { Panel } from '../../../../resources/common/layout/Panel.tsx';
import { useUrlState } from '../../../../resources/common/layout/useUrlState.ts';
import { PlainTable } from '../../../../resources/common/lists/PlainTable.tsx';
import { joined } from '../../../../resources/orders/wordsOf.ts';
import { Choice, InputRow } from '../../../../resources/reports/inputs.tsx';
import { download, EarlierExports, EXPORTS, FORMAT_NAMES } from './EarlierExports.tsx';

type Terms = { city_id: number; format: AccountsFormat };

async function exportAndSave(accounts_export: Terms): Promise<void> {
  const { id, files } = await call('POST /accounts_exports', { body: { accounts_export } });
  // It is listed from now on, even if a download fails.
  void queryClient.invalidateQueries({ queryKey: [EXPORTS] });
  for (const [index, file] of files.entries()) await download(id, file, index);
}

function NewSales({
  terms,
  next: { invoices, credit_notes, codes },
}: {
  terms: Terms;
  next: NextExport;
}): ReactElement {
  const translate = useTranslate();
  const { format } = terms;
  const run = useCommand(() => exportAndSave(terms), {
    failed: 'common.export_failed',
    done: 'accounts.exported',
  });
  const counts = joined([
    invoices > 0 && translate('accounts.holds.invoices', { smart_count: invoices }),
    credit_notes > 0 && translate('accounts.holds.credits', { smart_count: credit_notes }),
  ]);
  if (!counts)
    return (
      <Card>
        <EmptyState text={translate('errors.nothing_to_export')} />
      </Card>
    );
  const action = (
    <Button variant="contained" loading={run.isPending} onClick={() => run.mutate()}>
      {translate('accounts.export', { name: FORMAT_NAMES[format] })}
    </Button>
  );
  return (
    <Panel title={translate('accounts.new')} text={counts} action={action}>
      <PlainTable
        headings={['statements.tax_amount', `accounts.account.${format}`, 'accounts.tax_code']}
        rows={codes.map((each) => [
          translate(rateText(each), { percent: each.tax_percent }),
          each.account,
          each.tax_code,
        ])}
      />
      <Typography variant="body2" color="textSecondary">
        {translate(`accounts.help.${format}`)}{' '}
        <TextLink to="/admin/settings?tab=accounts">{translate('accounts.change_codes')}</TextLink>
      </Typography>
    </Panel>
  );
}

function CityAccounts({ city_id }: { city_id: number }): ReactElement {
  const [{ program }, change] = useUrlState();
  const earlier = useQuery({
    queryKey: [EXPORTS, city_id],
    queryFn: () => call('GET /accounts_exports', { query: { city_id } }),
  });
  const chosen = program ?? earlier.data?.[0]?.format;
  const terms: Terms = { city_id, format: chosen === 'quickbooks' ? chosen : 'xero' };
  const query = useQuery({
    queryKey: [EXPORTS, 'next', terms],
    queryFn: () => call('GET /accounts_exports/next', { query: terms }),
    meta: { tables: [...BOOKS, 'object_settings'] },
  });
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 880px)', gap: 1.5 }}>
      <InputRow>
        <CityPicker value={city_id} onChange={(city) => change({ city })} />
        <Choice
          label="accounts.program"
          value={terms.format}
          options={Object.entries(FORMAT_NAMES).map(([id, name]) => ({ id, name }))}
          onChange={(id) => change({ program: id })}
        />
      </InputRow>
      <Loaded query={earlier}>
        {(exports) => (
          <>
            <Loaded query={query}>{(next) => <NewSales terms={terms} next={next} />}</Loaded>
            {exports.length > 0 && <EarlierExports exports={exports} />}
          </>
        )}
      </Loaded>
    </Box>
  );
}

/** Invoices and credit notes as files for the firm's accounting program. */
export function AccountsTab(): ReactElement {
  const translate = useTranslate();
  const city = useCity(Number(useUrlState()[0].city));
  if (city) return <CityAccounts city_id={city.id} />;
  return (
    <Card>
      <AwaitCities>
        <EmptyState text={translate('errors.nothing_to_export')} />
      </AwaitCities>
    </Card>
  );
}
