import type { ReactElement } from 'react';
import { useRecordContext } from 'react-admin';
import { rosteredShift } from '../../domain/entities/shift.ts';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { COMPACT_CELLS, shiftColumns } from './columns.tsx';

/** The shifts of the open driver or waypoint. */
export function ShiftsTab({ filter }: { filter: Record<string, unknown> }): ReactElement {
  const defaults = { ...filter, city_id: useRecordContext()?.city_id };
  return (
    <EmbeddedList
      entity={rosteredShift}
      filter={filter}
      defaults={defaults}
      sx={COMPACT_CELLS}
      sort={{ field: 'starts_at', order: 'DESC' }}
    >
      {shiftColumns(filter)}
    </EmbeddedList>
  );
}
