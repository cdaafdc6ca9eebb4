import { Box, Checkbox } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../../dataProviders/authProvider.ts';
import { callPage } from '../../../../dataProviders/billing.ts';
import type { StatementDetails, StatementJob } from '../../../../domain/billing/statementDetails.ts';
import { shownReason } from '../../../../domain/billing/statements.ts';
import { SearchField, TextLink, withoutOnPhone } from '../../../../resources/billing/parts.tsx';
import { DialogButton } from '../../../../resources/common/commands/DialogButton.tsx';
import { useSettled } from '../../../../resources/common/inputs/useSettled.ts';
import { EmptyState } from '../../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../../resources/common/layout/Loaded.tsx';
import { Pager } from '../../../../resources/common/lists/Pager.tsx';
import { PlainTable } from '../../../../resources/common/lists/PlainTable.tsx';
import { PdfButton } from '../../../../resources/orders/proofs/ProofButtons.tsx';
import { joined } from '../../../../resources/orders/wordsOf.ts';
import { Section } from '../../../../resources/reports/figures.tsx';
import { useFormat } from '../../../ui/format.ts';
import { CreditDialog } from './CreditDialog.tsx';

const PAGE_SIZE = 25;

/** A statement's jobs, each with its proof of delivery. The office can tick some to credit. */
export function Jobs({ statement }: { statement: StatementDetails }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { id, currency, creditable } = statement;
  const [{ typed, page }, setPlace] = useState({ typed: '', page: 0 });
  const [ticked, setTicked] = useState<StatementJob[]>([]);
  const q = useSettled(typed);
  const query = useQuery({
    queryKey: ['statement_jobs', id, q, page],
    queryFn: () => callPage('GET /statements/{id}/jobs', { params: { id }, query: { q, page: page + 1 } }),
    placeholderData: keepPreviousData,
  });
  const mayCredit = Boolean(creditable) && mayI('statements', 'issue');

  function nameOf(job: StatementJob): ReactNode {
    const others = ticked.filter((each) => each.id !== job.id);
    const isTicked = others.length < ticked.length;
    return (
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, whiteSpace: 'nowrap' }}>
        {mayCredit && (
          <Checkbox
            size="small"
            aria-label={job.number ?? ''}
            disabled={job.amount <= 0}
            checked={isTicked}
            onChange={() => setTicked(isTicked ? others : [...others, job])}
            sx={{ p: 0 }}
          />
        )}
        {job.order_id && <TextLink to={`/admin/orders/${job.order_id}`}>{job.number}</TextLink>}
      </Box>
    );
  }
  const rowOf = (job: StatementJob): ReactNode[] => [
    nameOf(job),
    format.plainDate(job.day),
    job.reference,
    joined([
      job.is_correction && translate('statements.correction'),
      ...[...new Set(job.reasons.map(shownReason))].map((reason) => translate(`orders.money.${reason}`)),
    ]),
    format.money(job.amount, currency),
    job.cash ? format.money(job.cash, currency) : '',
    job.order_id && job.is_delivered && (
      <Box key="proof" sx={{ my: -0.75 }}>
        <PdfButton order={{ id: job.order_id, number: job.number ?? '' }} />
      </Box>
    ),
  ];
  const action = (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, py: 0.5 }}>
      {ticked.length > 0 && (
        <DialogButton
          label="credits.ticked"
          variant="outlined"
          dialog={(onClose) => <CreditDialog invoice={statement} jobs={ticked} onClose={onClose} />}
        />
      )}
      <SearchField value={typed} onChange={(text) => setPlace({ typed: text, page: 0 })} />
    </Box>
  );
  const headings = [
    'statements.order',
    'people.day',
    'statements.reference',
    'statements.item',
    'orders.money.amount',
    'orders.money.cash',
    'statements.proof',
  ];
  return (
    <Section title={translate('statements.jobs')} action={action}>
      <Loaded query={query}>
        {({ rows, total }) =>
          total === 0 ? (
            <EmptyState text={translate('common.no_matches')} />
          ) : (
            <>
              <Box sx={withoutOnPhone(2, 4, 6)}>
                <PlainTable headings={headings} rows={rows.map(rowOf)} numericFrom={4} />
              </Box>
              <Pager
                count={total}
                page={page}
                size={PAGE_SIZE}
                onPage={(next) => setPlace({ typed, page: next })}
              />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
