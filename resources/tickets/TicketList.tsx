import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, ListBase, useTranslate } from 'react-admin';
import { storedSession } from '../../dataProviders/session.ts';
import { type Ticket, ticket } from '../../domain/entities/ticket.ts';
import { RISKS } from '../../domain/orders/risks.ts';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Page } from '../common/layout/Page.tsx';
import { TabBar } from '../common/layout/TabBar.tsx';
import { ExportButton } from '../common/lists/ExportButton.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { FieldColumn, RecordTable } from '../common/lists/RecordTable.tsx';
import { RaiseTicketDialog } from './RaiseTicketDialog.tsx';
import { TicketButtons } from './TicketButtons.tsx';
import { TicketCard } from './TicketCard.tsx';

const VIEWS = ['all', 'mine', 'messages', 'at_risk'] as const;

const OPEN = { status: 'open' };

const filterOf = (view: (typeof VIEWS)[number]): object =>
  ({
    all: {},
    mine: { owner_id: storedSession()?.id },
    messages: { kind: 'message' },
    at_risk: { kind: RISKS },
  })[view];

export function TicketList({ view }: { view: (typeof VIEWS)[number] }): ReactElement {
  const translate = useTranslate();
  const actions = (
    <>
      <ExportButton />
      <DialogButton
        label="tickets.raise"
        variant="contained"
        dialog={(onClose) => <RaiseTicketDialog onClose={onClose} />}
      />
    </>
  );
  return (
    <ListBase
      key={view}
      filter={filterOf(view)}
      filterDefaultValues={OPEN}
      sort={{ field: 'created_at', order: 'DESC' }}
      perPage={25}
      storeKey={`tickets.${view}`}
    >
      <Page title={translate('resources.tickets.name', { smart_count: 2 })} actions={actions}>
        <TabBar
          open={view}
          tabs={VIEWS.map((name) => ({
            name,
            label: translate(`tickets.views.${name}`),
            to: `/admin/tickets/${name === 'all' ? '' : name}`,
          }))}
        />
        <ListFilters
          entity={ticket}
          names={view === 'all' || view === 'mine' ? ticket.filters : ['status']}
        />
        <RecordTable
          usualFilter={OPEN}
          card={TicketCard}
          entity={ticket}
          sx={{ '& td:not(.column-subject)': { whiteSpace: 'nowrap' }, '& .MuiTableCell-root': { px: 1 } }}
        >
          {['created_at', ...ticket.columns].map((name) => (
            <FieldColumn key={name} entity={ticket} name={name} />
          ))}
          <DataTable.Col<Ticket>
            label="orders.actions"
            align="right"
            render={(each) => (
              <Box onClick={(event) => event.stopPropagation()}>
                <TicketButtons ticket={each} />
              </Box>
            )}
          />
        </RecordTable>
      </Page>
    </ListBase>
  );
}
