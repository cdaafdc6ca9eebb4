import { Alert, Button, Card, Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { BooleanInput, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { Link as RouterLink } from 'react-router';
import type { CityChoice } from '../../../../dataProviders/cities.ts';
import { useCity } from '../../../../dataProviders/cities.ts';
import { call } from '../../../../dataProviders/http.ts';
import type { Input } from '../../../../domain/api/calls.ts';
import type { BillingRun, Review, ReviewRow } from '../../../../domain/billing/runs.ts';
import { groupBy, sum } from '../../../../domain/collections/lists.ts';
import { CommandDialog } from '../../../../resources/common/commands/CommandDialog.tsx';
import { CityPicker } from '../../../../resources/common/inputs/CityPicker.tsx';
import { useSettled } from '../../../../resources/common/inputs/useSettled.ts';
import { AwaitCities } from '../../../../resources/common/layout/AwaitCities.tsx';
import { EmptyState } from '../../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../../resources/common/layout/Loaded.tsx';
import { useUrlState } from '../../../../resources/common/layout/useUrlState.ts';
import { Section } from '../../../../resources/reports/figures.tsx';
import { InputRow, PeriodInput } from '../../../../resources/reports/inputs.tsx';
import { periodIn } from '../../../../resources/reports/periods.ts';
import { useFormat } from '../../../ui/format.ts';
import { percentIn, TaxInput } from '../TaxInput.tsx';
import { FailedMails } from './FailedMails.tsx';
import { canIssue, ReviewTable } from './ReviewTable.tsx';
import { isBusy, Runs, useRuns } from './Runs.tsx';

type Terms = Input<'GET /statements/any/review'>['query'];

interface Side {
  terms: Terms;
  query: UseQueryResult<Review>;
  chosen: ReviewRow[];
  left: Set<number>;
  setLeft: (ids: Set<number>) => void;
}

/** The companies or the drivers of a run, and which of them are ticked. */
function useSide(terms: Terms): Side {
  const [left, setLeft] = useState(new Set<number>());
  const query = useQuery({
    queryKey: ['statements', 'review', terms],
    queryFn: ({ signal }) => call('GET /statements/any/review', { query: terms }, { signal }),
    refetchOnWindowFocus: false,
  });
  return {
    terms,
    query,
    left,
    setLeft,
    chosen: query.data?.rows.filter((row) => canIssue(row) && !left.has(row.party_id)) ?? [],
  };
}

function SettingsNotice({ text, tab }: { text: string; tab: string }): ReactElement {
  const action = (
    <Button color="inherit" size="small" component={RouterLink} to={`/admin/settings?tab=${tab}`}>
      {useTranslate()('menu.settings')}
    </Button>
  );
  return (
    <Alert severity={tab === 'billing' ? 'warning' : 'info'} action={action}>
      {text}
    </Alert>
  );
}

function MissingSettings({ review: { missing } }: { review: Review }): ReactNode {
  const translate = useTranslate();
  const names = missing.map((code) => translate(`settings.${code}.label`)).join(', ');
  return names && <SettingsNotice text={translate('billing_runs.missing', { names })} tab="billing" />;
}

function RunDialog({
  sides,
  review,
  onClose,
}: {
  sides: Side[];
  review: Review;
  onClose: () => void;
}): ReactElement {
  const canMail = review.can_mail;
  const [translate, format] = [useTranslate(), useFormat()];
  const wanted = sides.filter(({ chosen }) => chosen.length > 0);
  async function start({ email }: FieldValues): Promise<void> {
    // One with nothing ticked is run too if nothing was left out, so that what ends late goes on its next statement.
    for (const { terms, left } of sides.filter(({ chosen, left }) => chosen.length > 0 || left.size === 0))
      await call('POST /statements/any/run', {
        body: { ...terms, email, wait: false, except_party_ids: [...left] },
      });
  }
  const sums = (rows: ReviewRow[]): string =>
    [...groupBy(rows, ({ currency }) => currency)]
      .map(([currency, some]) => format.money(sum(some.map(({ due }) => due)), currency))
      .join(' + ');
  return (
    <CommandDialog
      title="billing_runs.close"
      action="billing_runs.issue"
      failed="common.create_failed"
      changes={['billing_runs']}
      defaultValues={{ email: canMail }}
      command={start}
      onClose={onClose}
    >
      {wanted.map(({ terms: { party }, chosen }) => (
        <Typography key={party} sx={{ fontWeight: 600 }}>
          {translate(`billing_runs.count.${party}`, { smart_count: chosen.length })}: {sums(chosen)}
        </Typography>
      ))}
      <Typography color="textSecondary" sx={{ my: 1 }}>
        {translate('billing_runs.confirm')}
      </Typography>
      <MissingSettings review={review} />
      {canMail && <BooleanInput source="email" label="billing_runs.email" helperText={false} />}
    </CommandDialog>
  );
}

function SideSection({ side: { terms, query, left, setLeft } }: { side: Side }): ReactElement {
  const translate = useTranslate();
  const { party, from, to } = terms;
  return (
    <Section
      title={translate(party === 'company' ? 'resources.companies.name' : 'reports.parts.drivers', {
        smart_count: 2,
      })}
    >
      <Loaded query={query}>
        {({ rows }) =>
          rows.length > 0 ? (
            <ReviewTable party={party} period={{ from, to }} rows={rows} left={left} onLeave={setLeft} />
          ) : (
            <Typography color="textSecondary" sx={{ px: 2, pb: 2 }}>
              {translate('billing_runs.nothing_due')}
            </Typography>
          )
        }
      </Loaded>
    </Section>
  );
}

function CityMonthEnd({ city }: { city: CityChoice }): ReactElement {
  const translate = useTranslate();
  const [address, change] = useUrlState();
  const [tax, setTax] = useState('');
  const [isAsking, setAsking] = useState(false);
  const period = periodIn(address, city.time_zone);
  const terms = { city_id: city.id, ...period };
  const companies = useSide({ ...terms, party: 'company', tax_percent: percentIn(useSettled(tax)) });
  const sides = [companies, useSide({ ...terms, party: 'driver' })];
  const runs = useRuns(city.id);
  const isOfPeriod = (run: BillingRun): boolean =>
    isBusy(run) || (run.first_day === period.from && run.last_day === period.to);
  const shown = runs.filter((run) => !run.finished_at || run.issued > 0 || run.refused.length > 0);
  const count = sum(sides.map(({ chosen }) => chosen.length));
  const isWaiting =
    sides.some(({ query }) => query.isFetching) || runs.some(({ finished_at }) => !finished_at);
  const canMail = Boolean(companies.query.data?.can_mail);
  return (
    <>
      <InputRow>
        <CityPicker value={city.id} onChange={(id) => change({ city: id })} />
        <PeriodInput period={period} zone={city.time_zone} onChange={change} />
        <TaxInput value={tax} onChange={setTax} />
        <Button
          variant="contained"
          disabled={count === 0 || isWaiting}
          onClick={() => setAsking(true)}
          sx={{ ml: 'auto' }}
        >
          {translate(canMail ? 'billing_runs.issue_and_email' : 'billing_runs.issue_all', { count })}
        </Button>
      </InputRow>
      {companies.query.data && <MissingSettings review={companies.query.data} />}
      {companies.query.data?.can_mail === false && (
        <SettingsNotice text={translate('billing_runs.no_mail')} tab="mail" />
      )}
      <FailedMails />
      <Runs title="billing_runs.this_period" runs={shown.filter(isOfPeriod)} />
      {sides.map((side) => (
        <SideSection key={side.terms.party} side={side} />
      ))}
      <Runs title="billing_runs.earlier" runs={shown.filter((run) => !isOfPeriod(run))} />
      {isAsking && companies.query.data && (
        <RunDialog sides={sides} review={companies.query.data} onClose={() => setAsking(false)} />
      )}
    </>
  );
}

/** All that is due for a period, and one button that issues and sends it. */
export function MonthEnd(): ReactElement {
  const translate = useTranslate();
  const city = useCity(Number(useUrlState()[0].city));
  if (city) return <CityMonthEnd key={city.id} city={city} />;
  return (
    <Card>
      <AwaitCities>
        <EmptyState text={translate('billing_runs.nothing_due')} />
      </AwaitCities>
    </Card>
  );
}
