import AddIcon from '@mui/icons-material/Add';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, ListBase, useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { type User, user } from '../../domain/entities/user.ts';
import { Page } from '../common/layout/Page.tsx';
import { ExportButton } from '../common/lists/ExportButton.tsx';
import { ImportButton } from '../common/lists/ImportButton.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { FieldColumn, RecordTable } from '../common/lists/RecordTable.tsx';
import { DriverDocumentChip } from '../documents/DocumentState.tsx';
import { USER_LISTS, type UserListName } from './kinds.ts';

const CONTACT = ['first_name', 'last_name', 'email', 'mobile'];
const COLUMNS: Record<UserListName, string[]> = {
  drivers: [...CONTACT, 'transport_type', 'way_point_id', 'city_id'],
  dispatchers: [...CONTACT, 'city_id', 'status'],
  observers: [...CONTACT, 'city_id', 'status'],
  users: [...CONTACT, 'user_type', 'city_id', 'status'],
};

function DriverStatus({ driver }: { driver: User }): ReactElement {
  return (
    <>
      <div>{useTranslate()(`choices.${driver.status}`)}</div>
      <DriverDocumentChip driverId={driver.id} isShort />
    </>
  );
}

export function UserList({ name }: { name: UserListName }): ReactElement {
  const translate = useTranslate();
  const create = (
    <Button
      component={Link}
      to={`/admin/${name}/create`}
      variant="contained"
      size="small"
      startIcon={<AddIcon />}
    >
      {translate('ra.action.create')}
    </Button>
  );
  const filters =
    name === 'drivers' ? ['status', 'city_id', 'way_point_id', 'transport_type'] : ['status', 'city_id'];
  return (
    <ListBase
      resource="users"
      storeKey={`${name}.listParams`}
      filter={{ user_type: USER_LISTS[name] }}
      sort={{ field: 'first_name', order: 'ASC' }}
      perPage={25}
    >
      <Page
        title={translate(`people.${name}`, { smart_count: 2 })}
        actions={
          <>
            <ImportButton list={name} />
            <ExportButton />
            {create}
          </>
        }
      >
        <ListFilters entity={user} names={filters} />
        <RecordTable entity={user} firstAction={create} rowClick={(id) => `/admin/${name}/${id}`}>
          {COLUMNS[name].map((column) => (
            <FieldColumn key={column} entity={user} name={column} />
          ))}
          {name === 'drivers' && (
            <DataTable.Col<User>
              source="status"
              label="fields.status"
              render={(driver) => <DriverStatus driver={driver} />}
            />
          )}
        </RecordTable>
      </Page>
    </ListBase>
  );
}
