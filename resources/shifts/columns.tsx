import type { ReactElement, ReactNode } from 'react';
import { DataTable } from 'react-admin';
import { type RosteredShift, rosteredShift } from '../../domain/entities/shift.ts';
import { secondsBetween } from '../../domain/time/instants.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useUi } from '../../src/ui/UiContext.ts';
import { useNow } from '../../src/ui/useNow.ts';
import { useLabels } from '../common/fields/labels.ts';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { ShiftVehicle } from './ShiftVehicle.tsx';

/** There are many columns, so names may wrap. A date that wraps is hard to read. */
export const COMPACT_CELLS = {
  '& .MuiTableCell-root': { px: 0.75 },
  '& .column-starts_at, & .column-ends_at': { whiteSpace: 'nowrap' },
  '& .column-gps_at': { minWidth: 64 },
  // The arrow of a column that is not sorted by is unseen, and would still take its room.
  '& .MuiTableSortLabel-root:not(.Mui-active) .MuiTableSortLabel-icon': { display: 'none' },
};

function PositionAge({ shift }: { shift: RosteredShift }): ReactNode {
  const { translate } = useUi();
  const format = useFormat();
  const now = useNow();
  return (
    shift.gps_at &&
    translate('shifts.ago', { time: format.duration(Math.max(0, secondsBetween(shift.gps_at, now))) })
  );
}

function Driven({ shift }: { shift: RosteredShift }): ReactElement {
  const labels = useLabels('shifts');
  return (
    <ShiftVehicle
      shift={shift}
      otherwise={shift.transport_type ? labels.choice(shift.transport_type) : undefined}
    />
  );
}

function Hours({ seconds }: { seconds: number }): string {
  return useFormat().hours(seconds);
}

/** `without` names the columns that the surrounding page has fixed. */
export function shiftColumns(without: Record<string, unknown> = {}): ReactElement[] {
  const declared = (name: string): ReactElement[] =>
    name in without ? [] : [<FieldColumn key={name} entity={rosteredShift} name={name} />];
  const hours = (source: 'rostered_seconds' | 'clocked_seconds', label: string): ReactElement => (
    <DataTable.Col<RosteredShift>
      key={source}
      source={source}
      label={label}
      align="right"
      render={(shift) => <Hours seconds={shift[source]} />}
    />
  );
  return [
    ...['starts_at', 'ends_at', 'user_id', 'way_point_id'].flatMap(declared),
    <DataTable.Col<RosteredShift>
      key="vehicle"
      source="vehicle_plate"
      label="fields.vehicle_id"
      render={(shift) => <Driven shift={shift} />}
    />,
    hours('rostered_seconds', 'shifts.rostered'),
    hours('clocked_seconds', 'shifts.clocked'),
    ...['drops', 'current', 'clock_status'].flatMap(declared),
    <DataTable.Col<RosteredShift>
      key="gps_at"
      source="gps_at"
      label="fields.gps_at"
      render={(shift) => <PositionAge shift={shift} />}
    />,
  ];
}
