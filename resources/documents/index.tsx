import type { ReactElement } from 'react';
import { DataTable, type ResourceProps, useGetOne } from 'react-admin';
import { Navigate, useParams } from 'react-router';
import { type DocumentReport, documentReport } from '../../domain/entities/document.ts';
import { NotLoaded } from '../common/layout/Loaded.tsx';
import { RecordList } from '../common/lists/RecordList.tsx';
import { DOCUMENT_COLUMNS } from './columns.tsx';

/** A document is kept on its holder's page. */
function ToHolder(): ReactElement {
  const { data, error } = useGetOne<DocumentReport>('documents', { id: Number(useParams().id) });
  if (!data) return <NotLoaded error={error} />;
  const holder = data.vehicle_id ? `vehicles/${data.vehicle_id}` : `drivers/${data.user_id}`;
  return <Navigate to={`/admin/${holder}?tab=documents`} replace />;
}

export const documents: ResourceProps = {
  name: 'documents',
  edit: ToHolder,
  list: (
    <RecordList
      entity={documentReport}
      filter={{ replaced: false }}
      sort={{ field: 'expires_on', order: 'ASC' }}
      create={null}
    >
      <DataTable.Col<DocumentReport>
        label="vehicles.holder"
        render={({ vehicle_name, user_name }) => vehicle_name ?? user_name}
      />
      {DOCUMENT_COLUMNS}
    </RecordList>
  ),
};
