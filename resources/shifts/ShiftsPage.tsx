import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { ListBase, useTranslate } from 'react-admin';
import { Navigate, useMatch } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { rosteredShift } from '../../domain/entities/shift.ts';
import { Page } from '../common/layout/Page.tsx';
import { TabBar } from '../common/layout/TabBar.tsx';
import { AddButton } from '../common/lists/AddButton.tsx';
import { ExportButton } from '../common/lists/ExportButton.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { RecordTable } from '../common/lists/RecordTable.tsx';
import { COMPACT_CELLS, shiftColumns } from './columns.tsx';
import { RotaWeek } from './RotaWeek.tsx';

function ShiftList(): ReactElement {
  return (
    <ListBase
      sort={{ field: 'starts_at', order: 'DESC' }}
      perPage={25}
      queryOptions={{ refetchInterval: 30_000 }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between' }}>
        <ListFilters entity={rosteredShift} />
        <ExportButton />
      </Box>
      <RecordTable entity={rosteredShift} sx={COMPACT_CELLS}>
        {shiftColumns()}
      </RecordTable>
    </ListBase>
  );
}

/** The rota and the list each have a path, since a list keeps its own filters in the query string. */
export function ShiftsPage(): ReactElement {
  const translate = useTranslate();
  const isList = useMatch('/admin/shifts/list') !== null;
  if (!mayI('shifts', 'read')) return <Navigate to="/admin/access-denied" replace />;
  return (
    <Page
      title={translate('resources.shifts.name', { smart_count: 2 })}
      actions={<AddButton resource="shifts" />}
    >
      <TabBar
        open={isList ? 'list' : 'rota'}
        tabs={[
          { name: 'rota', label: translate('shifts.rota'), to: '/admin/shifts' },
          { name: 'list', label: translate('shifts.list'), to: '/admin/shifts/list' },
        ]}
      />
      {isList ? <ShiftList /> : <RotaWeek />}
    </Page>
  );
}
