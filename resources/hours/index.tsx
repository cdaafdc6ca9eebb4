import type { ReactNode } from 'react';
import type { ResourceProps } from 'react-admin';
import { deliverySlot } from '../../domain/entities/deliverySlot.ts';
import type { Entity } from '../../domain/entities/entity.ts';
import { holiday } from '../../domain/entities/holiday.ts';
import { openingTime } from '../../domain/entities/openingTime.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { RecordList } from '../common/lists/RecordList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { OpeningColumns, SlotColumns, WhoseColumn } from './columns.tsx';

const hoursResource = (
  entity: Entity,
  columns: ReactNode,
  inputs?: ReactNode,
  sortBy?: string,
): ResourceProps => ({
  ...resourceOf(entity, inputs),
  list: (
    <RecordList entity={entity} sort={sortBy ? { field: sortBy, order: 'ASC' } : undefined}>
      {columns}
    </RecordList>
  ),
});

export const openingTimes = hoursResource(
  openingTime,
  <>
    <WhoseColumn />
    <OpeningColumns />
  </>,
  <>
    <RecordInputs entity={openingTime} names={['weekdays']} />
    <RecordInputs entity={openingTime} names={['opens', 'closes']} />
    <RecordInputs entity={openingTime} names={['book_by', 'book_days_before']} title="hours.cutoff" />
    <RecordInputs entity={openingTime} names={['city_id', 'place_id']} title="hours.whose" />
  </>,
  'opens',
);

export const deliverySlots = hoursResource(
  deliverySlot,
  <SlotColumns />,
  <>
    <RecordInputs
      entity={deliverySlot}
      names={['starts', 'ends', 'weekdays', 'day', 'capacity', 'notice_minutes']}
    />
    <RecordInputs
      entity={deliverySlot}
      names={['city_id', 'service_area_id', 'service_ids']}
      title="hours.whose"
    />
  </>,
  'starts',
);

export const holidays = hoursResource(
  holiday,
  <>
    <FieldColumn entity={holiday} name="day" />
    <FieldColumn entity={holiday} name="name" />
    <WhoseColumn />
    <FieldColumn entity={holiday} name="closed" />
  </>,
);
