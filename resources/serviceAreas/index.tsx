import type { ReactElement } from 'react';
import { DataTable, type ResourceProps } from 'react-admin';
import { serviceArea } from '../../domain/entities/serviceArea.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { RecordList } from '../common/lists/RecordList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { AdminNames, AdminsTab } from './AdminsTab.tsx';
import { OutlineInput } from './OutlineInput.tsx';

const MAIN = withUnplaced(serviceArea, ['name', 'city_id'], ['coordinates']);

export function AreaColumns({ withCity }: { withCity?: boolean }): ReactElement {
  return (
    <>
      <FieldColumn entity={serviceArea} name="name" />
      {withCity && <FieldColumn entity={serviceArea} name="city_id" />}
      <DataTable.Col label="tabs.admins">
        <AdminNames />
      </DataTable.Col>
    </>
  );
}

const inputs = (
  <>
    <RecordInputs entity={serviceArea} names={MAIN} />
    <OutlineInput />
  </>
);

export const serviceAreas: ResourceProps = {
  ...resourceOf(serviceArea, inputs, [{ name: 'admins', content: <AdminsTab /> }]),
  list: (
    <RecordList entity={serviceArea}>
      <AreaColumns withCity />
    </RecordList>
  ),
};
