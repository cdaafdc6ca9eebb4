import type { ReactElement } from 'react';
import { DataTable, type ResourceProps, useTranslate } from 'react-admin';
import { holiday } from '../../domain/entities/holiday.ts';
import { RecordList } from '../common/lists/RecordList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';

function HolidayList(): ReactElement {
  const translate = useTranslate();
  return (
    <RecordList entity={holiday}>
      <FieldColumn entity={holiday} name="day" />
      <FieldColumn entity={holiday} name="name" />
      <DataTable.Col
        source="city_name"
        label="fields.city_id"
        render={({ city_name }) => city_name ?? translate('holidays.everywhere')}
      />
    </RecordList>
  );
}

export const holidays: ResourceProps = { ...resourceOf(holiday), list: <HolidayList /> };
