import { Button } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { call, callRaw } from '../../dataProviders/http.ts';
import type { Party, Statement } from '../../domain/reports/statements.ts';
import { useFormat } from '../../src/ui/format.ts';
import { saveFile } from '../common/commands/saveFile.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { ExportMenu } from '../common/lists/ExportButton.tsx';
import { PlainTable } from '../orders/PlainTable.tsx';
import { Section } from './figures.tsx';

const AT_ONCE = 50;
const HEADINGS = [
  'statements.number',
  'fields.name',
  'reports.period',
  'statements.issued',
  'metrics.orders.label',
  'statements.due',
  'orders.actions',
];

const FORMATS = ['pdf', 'csv', 'xlsx'] as const;

function FileButton({
  statement: { id, number },
  format,
}: {
  statement: Statement;
  format: (typeof FORMATS)[number];
}): ReactElement {
  const { mutate, isPending } = useCommand(
    () =>
      saveFile(callRaw('GET /statements/{id}', { params: { id }, query: { format } }), `${number}.${format}`),
    {
      failed: 'common.export_failed',
    },
  );
  return (
    <Button size="small" loading={isPending} onClick={() => mutate()} sx={{ minWidth: 0, py: 0 }}>
      {format.toUpperCase()}
    </Button>
  );
}

export function IssuedStatements({ party, id }: { party: Party; id?: number }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [per_page, setCount] = useState(AT_ONCE);
  const query = useQuery({
    queryKey: ['statements', party, id, per_page],
    queryFn: () => call('GET /statements', { query: { party, party_id: id, per_page } }),
    placeholderData: keepPreviousData,
  });
  const rows = (query.data ?? []).map((each) => [
    each.number,
    each.name,
    `${format.day(each.first_day)} – ${format.day(each.last_day)}`,
    format.dateTime(each.created_at),
    each.order_count,
    format.money(each.due, each.currency),
    FORMATS.map((kind) => <FileButton key={kind} statement={each} format={kind} />),
  ]);
  return (
    <Section
      title={translate('statements.issued_ones')}
      action={
        <ExportMenu
          file={(format) => callRaw('GET /statements/export', { query: { party, party_id: id, format } })}
          name="statements"
          disabled={rows.length === 0}
        />
      }
    >
      <Loaded query={query}>
        {() =>
          rows.length > 0 ? (
            <PlainTable headings={HEADINGS} rows={rows} numericFrom={4} />
          ) : (
            <EmptyState text={translate('statements.none')} />
          )
        }
      </Loaded>
      {rows.length === per_page && (
        <Button onClick={() => setCount(per_page + AT_ONCE)}>{translate('statements.older')}</Button>
      )}
    </Section>
  );
}
