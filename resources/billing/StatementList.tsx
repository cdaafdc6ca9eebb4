import {
  Box,
  Card,
  Chip,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TableSortLabel,
} from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { BOOKS, callPage } from '../../dataProviders/billing.ts';
import { callRaw } from '../../dataProviders/http.ts';
import type { Input } from '../../domain/api/calls.ts';
import type { Party, Statement } from '../../domain/billing/statements.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useSettled } from '../common/inputs/useSettled.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { useUrlState } from '../common/layout/useUrlState.ts';
import { ExportMenu } from '../common/lists/ExportButton.tsx';
import { Pager } from '../common/lists/Pager.tsx';
import { Choice, InputRow } from '../reports/inputs.tsx';
import { statementPath } from './BillingFrame.tsx';
import { FileButton } from './FileButton.tsx';
import { PayButton } from './PayButton.tsx';
import { SearchField, StateChip, TextLink, withoutOnPhone } from './parts.tsx';

type Query = NonNullable<Input<'GET /statements'>['query']>;

const PAGE_SIZE = 25;
const HEADINGS = {
  number: 'statements.number_heading',
  name: 'fields.name',
  issued_on: 'statements.issued',
  due_on: 'statements.due_on',
  total: 'statements.total',
  balance: 'statements.balance',
} as const;
const STATES = ['unpaid', 'overdue', 'settled', 'in_credit', 'written_off', 'cancelled'];

function Row({ statement }: { statement: Statement }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { id, number, kind, name, issued_on, due_on, total, balance, currency, mail_state } = statement;
  const hasFailed = statement.state !== 'cancelled' && (mail_state === 'failed' || mail_state === 'unsure');
  return (
    <TableRow hover sx={{ '& > *': { whiteSpace: 'nowrap' } }}>
      <TableCell>
        <TextLink to={statementPath(id)}>{number}</TextLink>
      </TableCell>
      <TableCell sx={{ '&&': { whiteSpace: 'normal' }, minWidth: 140 }}>{name}</TableCell>
      <TableCell>{format.plainDate(issued_on)}</TableCell>
      <TableCell>{due_on && format.plainDate(due_on)}</TableCell>
      <TableCell align="right">{format.money(total, currency)}</TableCell>
      <TableCell align="right">{kind === 'statement' ? '–' : format.money(balance, currency)}</TableCell>
      <TableCell>
        <StateChip statement={statement} />{' '}
        {hasFailed && (
          <Chip size="small" color="warning" label={translate('statements.states.mail_failed')} />
        )}
      </TableCell>
      <TableCell align="right" sx={{ py: 0.25 }}>
        <PayButton statement={statement} />
        <FileButton statement={statement} format="pdf" />
      </TableCell>
    </TableRow>
  );
}

function Headings({
  query: { sort_by, sort_order },
  onSort,
}: {
  query: Query;
  onSort: (sort: object) => void;
}): ReactElement {
  const translate = useTranslate();
  return (
    <TableRow>
      {Object.entries(HEADINGS).map(([name, key]) => (
        <TableCell key={name} align={name === 'total' || name === 'balance' ? 'right' : 'left'}>
          <TableSortLabel
            active={name === sort_by}
            direction={sort_order}
            onClick={() =>
              onSort({ sort_by: name, sort_order: name === sort_by && sort_order === 'asc' ? 'desc' : 'asc' })
            }
          >
            {translate(key)}
          </TableSortLabel>
        </TableCell>
      ))}
      <TableCell>{translate('fields.status')}</TableCell>
      <TableCell component="td" />
    </TableRow>
  );
}

interface Props {
  party: Party;
  id?: number;
  /** More inputs, before its own. */
  children?: ReactNode;
  /** Between the inputs and the table. */
  above?: ReactNode;
}

/** Issued statements, with their search, filter, order and page in the address. */
export function StatementList({ party, id, children, above }: Props): ReactElement {
  const translate = useTranslate();
  const [address, change] = useUrlState();
  const [typed, setTyped] = useState(address.q ?? '');
  const { state, sort_by, sort_order } = address;
  const filter = {
    party,
    party_id: id,
    q: useSettled(typed) || undefined,
    state,
    sort_by,
    sort_order,
  } as Query;
  const page = Number(address.page) || 1;
  const query = useQuery({
    queryKey: ['statements', filter, page],
    queryFn: () => callPage('GET /statements', { query: { ...filter, page, per_page: PAGE_SIZE } }),
    placeholderData: keepPreviousData,
    meta: { tables: BOOKS },
  });
  const narrow = (changes: object): void => change({ ...changes, page: undefined });
  const states = [...STATES, ...(mayI('statements', 'issue') ? ['mail_failed'] : [])].map((name) => ({
    id: name,
    name: translate(`statements.states.${name}`),
  }));
  const none =
    state || filter.q
      ? 'common.no_matches'
      : mayI('statements', 'issue')
        ? 'statements.none_yet'
        : 'statements.none';
  return (
    <>
      <InputRow>
        {children}
        <SearchField
          value={typed}
          onChange={(q) => {
            setTyped(q);
            narrow({ q });
          }}
        />
        <Choice
          label="fields.status"
          value={state ?? 'all'}
          options={[{ id: 'all', name: translate('reports.all') }, ...states]}
          onChange={(chosen) => narrow({ state: chosen !== 'all' && chosen })}
        />
        <Box sx={{ ml: 'auto' }}>
          <ExportMenu
            file={(format) => callRaw('GET /statements/export', { query: { ...filter, format } })}
            name="statements"
            disabled={!query.data?.total}
          />
        </Box>
      </InputRow>
      {above}
      <Card sx={{ overflowX: 'auto' }}>
        <Loaded query={query}>
          {({ rows, total }) =>
            total === 0 ? (
              <EmptyState text={translate(none)} />
            ) : (
              <>
                <Table size="small" sx={withoutOnPhone(3, 4, 5, 8)}>
                  <TableHead>
                    <Headings query={filter} onSort={narrow} />
                  </TableHead>
                  <TableBody>
                    {rows.map((statement) => (
                      <Row key={statement.id} statement={statement} />
                    ))}
                  </TableBody>
                </Table>
                <Pager
                  count={total}
                  page={page - 1}
                  size={PAGE_SIZE}
                  onPage={(next) => change({ page: next + 1 })}
                />
              </>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}
