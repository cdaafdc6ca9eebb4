import { Box, Button, Card, FormControlLabel, Switch, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import { BOOKS } from '../../../../dataProviders/billing.ts';
import { call } from '../../../../dataProviders/http.ts';
import type { Reply } from '../../../../domain/api/calls.ts';
import { cutTo, MOST_LINES_AT_ONCE } from '../../../../domain/billing/bankFile.ts';
import type { BankFile, ChosenLine, SeenBankLine } from '../../../../domain/billing/bankLines.ts';
import { chunksOf, groupBy, keyedById, sum } from '../../../../domain/collections/lists.ts';
import { useCommand } from '../../../../resources/common/commands/useCommand.ts';
import { EmptyState } from '../../../../resources/common/layout/EmptyState.tsx';
import { Pager } from '../../../../resources/common/lists/Pager.tsx';
import { useAllNamed } from '../../../../resources/reports/inputs.tsx';
import { useFormat } from '../../../ui/format.ts';
import { BankLineRow } from './BankLineRow.tsx';
import type { Target } from './MatchDialog.tsx';
import { MatchDialog } from './MatchDialog.tsx';

const PAGE_SIZE = 50;

interface Props {
  file: BankFile;
  /** It is being read again, so what is shown must not be recorded. */
  isStale: boolean;
  onRecorded: () => Promise<unknown>;
}

function chosenLine(
  { key, day, amount, currency, payer, text }: SeenBankLine,
  { company_id, statement_ids }: Target,
): ChosenLine {
  return {
    key,
    day,
    amount,
    currency,
    reference: cutTo(`${payer} ${text}`, 255).trim() || null,
    company_id,
    statement_ids,
  };
}

async function recordAll(
  lines: readonly ChosenLine[],
): Promise<Reply<'POST /bank_files/payments'>['results']> {
  const results = [];
  for (const some of chunksOf(lines, MOST_LINES_AT_ONCE))
    results.push(...(await call('POST /bank_files/payments', { body: { lines: some } })).results);
  return results;
}

export function BankLines({
  file: { lines, invoices, left_aside },
  isStale,
  onRecorded,
}: Props): ReactElement {
  const [translate, format, notify] = [useTranslate(), useFormat(), useNotify()];
  const companies = useAllNamed('companies', {});
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const [targets, setTargets] = useState<Record<string, Target>>({});
  const [refusals, setRefusals] = useState<Record<string, string | null>>({});
  const [changing, setChanging] = useState<SeenBankLine>();
  const [showsRecorded, setShowsRecorded] = useState(false);
  const [wantedPage, setPage] = useState(0);

  const fresh = lines.filter(({ is_recorded }) => !is_recorded);
  const targetOf = ({ key, match }: SeenBankLine): Target | null => targets[key] ?? match;
  const isTicked = ({ key, match }: SeenBankLine): boolean => ticks[key] ?? match?.confidence === 'sure';
  const chosen = fresh.flatMap((line) => {
    const target = isTicked(line) && targetOf(line);
    return target ? [chosenLine(line, target)] : [];
  });
  const record = useCommand(
    async () => {
      const results = await recordAll(chosen);
      setRefusals(Object.fromEntries(results.map(({ key, message }) => [key, message])));
      setTicks({ ...ticks, ...Object.fromEntries(results.map(({ key }) => [key, false])) });
      await onRecorded();
      const messageArgs = {
        count: results.filter(({ is_new }) => is_new).length,
        refused: results.filter(({ ok }) => !ok).length,
      };
      notify(messageArgs.refused ? 'bank.some_refused' : 'bank.done', {
        type: messageArgs.refused ? 'warning' : 'success',
        messageArgs,
      });
    },
    { failed: 'payments.failed', changes: BOOKS },
  );

  const shown = showsRecorded ? lines : fresh;
  const page = Math.min(wantedPage, Math.max(0, Math.ceil(shown.length / PAGE_SIZE) - 1));
  const recorded = lines.length - fresh.length;
  const totals = [...groupBy(chosen, ({ currency }) => currency)].map(([currency, some]) =>
    format.money(sum(some.map(({ amount }) => amount)), currency),
  );
  const [companiesById, invoicesById] = [keyedById(companies), keyedById(invoices)];
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px 16px' }}>
        <Typography color="textSecondary">
          {translate('bank.counts', { count: fresh.length, aside: left_aside })}
        </Typography>
        {recorded > 0 && (
          <FormControlLabel
            control={<Switch checked={showsRecorded} onChange={(_event, isOn) => setShowsRecorded(isOn)} />}
            label={translate('bank.show_recorded', { count: recorded })}
          />
        )}
        <Button
          variant="contained"
          sx={{ ml: 'auto' }}
          disabled={chosen.length === 0 || isStale}
          loading={record.isPending}
          onClick={() => record.mutate()}
        >
          {[translate('bank.record', { count: chosen.length }), ...totals].join(' · ')}
        </Button>
      </Box>
      <Card>
        {shown.length === 0 && (
          <EmptyState text={translate(recorded > 0 ? 'bank.all_recorded' : 'bank.nothing_in')} />
        )}
        <Box component="ul" sx={{ m: 0, p: 0, listStyle: 'none' }}>
          {shown.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((line) => (
            <BankLineRow
              key={line.key}
              line={line}
              own={targets[line.key]}
              companies={companiesById}
              invoices={invoicesById}
              refusal={refusals[line.key]}
              isTicked={isTicked(line)}
              onTick={(isOn) => setTicks({ ...ticks, [line.key]: isOn })}
              onChange={() => setChanging(line)}
            />
          ))}
        </Box>
        <Pager count={shown.length} page={page} size={PAGE_SIZE} onPage={setPage} />
      </Card>
      {changing && (
        <MatchDialog
          line={changing}
          first={targetOf(changing)}
          companies={companies}
          invoices={invoices}
          onChoose={(target) => {
            setTargets({ ...targets, [changing.key]: target });
            setTicks({ ...ticks, [changing.key]: true });
          }}
          onClose={() => setChanging(undefined)}
        />
      )}
    </>
  );
}
