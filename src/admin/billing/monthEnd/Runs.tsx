import { Alert, Box, Button, LinearProgress, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../../dataProviders/http.ts';
import { queryClient } from '../../../../dataProviders/queryClient.ts';
import type { BillingRun } from '../../../../domain/billing/runs.ts';
import { billingPath } from '../../../../resources/billing/BillingFrame.tsx';
import { TextLink } from '../../../../resources/billing/parts.tsx';
import { useCommand } from '../../../../resources/common/commands/useCommand.ts';
import { joined } from '../../../../resources/orders/wordsOf.ts';
import { Section } from '../../../../resources/reports/figures.tsx';
import { useFormat } from '../../../ui/format.ts';

const POLL_MILLISECONDS = { busy: 700, idle: 15_000 };

export const isBusy = ({ finished_at, mails_waiting }: BillingRun): boolean =>
  !finished_at || mails_waiting > 0;

/** The city's latest runs, kept fresh. When one ends, all that it changed is read again. */
export function useRuns(city_id: number): BillingRun[] {
  const { data } = useQuery({
    queryKey: ['billing_runs', city_id],
    queryFn: () => call('GET /billing_runs', { query: { city_id } }),
    refetchInterval: ({ state }) => POLL_MILLISECONDS[state.data?.some(isBusy) ? 'busy' : 'idle'],
  });
  const latest = data?.every(({ finished_at }) => finished_at) ? (data[0]?.id ?? 0) : undefined;
  const seen = useRef<number>(undefined);
  useEffect(() => {
    if (latest !== undefined && latest !== (seen.current ?? latest))
      queryClient.invalidateQueries({ queryKey: ['statements'] });
    // Where one was under way from the start, its end is news too.
    seen.current = latest ?? (data ? -1 : undefined);
  }, [latest, data]);
  return data ?? [];
}

function RunRow({ run }: { run: BillingRun }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const {
    id,
    party,
    first_day,
    last_day,
    parties,
    done,
    issued,
    mails_sent,
    mails_waiting,
    mails_failed,
    finished_at,
  } = run;
  const stop = useCommand(() => call('PUT /billing_runs/{id}/stop', { params: { id } }), {
    failed: 'common.update_failed',
    changes: ['billing_runs'],
  });
  const steps = done + mails_sent + mails_failed;
  const counts = [
    finished_at
      ? translate(`billing_runs.issued.${party}`, { smart_count: issued })
      : translate('billing_runs.under_way', { done, parties }),
    mails_sent + mails_waiting > 0 && translate('billing_runs.emailed', { smart_count: mails_sent }),
  ];
  return (
    <Box
      role="status"
      sx={{ px: 2, py: 1.25, display: 'grid', gap: 1, borderTop: 1, borderColor: 'divider' }}
    >
      <Box
        sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px 16px', typography: 'body2' }}
      >
        <TextLink to={billingPath(party)}>{joined(counts)}</TextLink>
        <Typography variant="body2" color="textSecondary" sx={{ mr: 'auto' }}>
          {format.plainDate(first_day)} – {format.plainDate(last_day)}
        </Typography>
        <Typography variant="body2" color="textSecondary">
          {joined([format.moment(run.created_at), run.issuer_name ?? translate('billing_runs.by_itself')])}
        </Typography>
        {!finished_at && (
          <Button size="small" color="secondary" loading={stop.isPending} onClick={() => stop.mutate()}>
            {translate('billing_runs.stop')}
          </Button>
        )}
      </Box>
      {isBusy(run) && (
        <LinearProgress
          variant="determinate"
          value={(100 * steps) / (steps + mails_waiting + parties - done || 1)}
          aria-label={joined(counts)}
        />
      )}
      {run.refused.map(({ party_id, name, message }) => (
        <Alert key={party_id} severity="warning">
          {name}: {message}
        </Alert>
      ))}
    </Box>
  );
}

export function Runs({ title, runs }: { title: string; runs: readonly BillingRun[] }): ReactNode {
  const translate = useTranslate();
  if (runs.length === 0) return null;
  return (
    <Section title={translate(title)}>
      {runs.map((run) => (
        <RunRow key={run.id} run={run} />
      ))}
    </Section>
  );
}
