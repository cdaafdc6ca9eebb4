import type { ReactElement } from 'react';
import { DataTable, useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { type Run, run } from '../../domain/entities/run.ts';
import { RecordList } from '../common/RecordList.tsx';
import { FieldColumn } from '../common/RecordTable.tsx';
import { useRunName } from './useRunName.ts';

export function RunList(): ReactElement {
  const translate = useTranslate();
  const nameOf = useRunName();
  const progress = ({ done_count, stop_count }: Run): string =>
    translate('runs.stops_done', { done: done_count, all: stop_count });
  return (
    <RecordList entity={run} sort={{ field: 'id', order: 'DESC' }}>
      <DataTable.Col source="id" label="resources.runs.fields.route_alias" render={nameOf} />
      <FieldColumn entity={run} name="status" />
      {mayI('orders', 'read_driver') && <FieldColumn entity={run} name="user_id" />}
      <FieldColumn entity={run} name="place_id" />
      <DataTable.Col source="stop_count" label="runs.progress" render={progress} />
      <FieldColumn entity={run} name="started_at" />
    </RecordList>
  );
}
