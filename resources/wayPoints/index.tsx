import { type ResourceProps, WithRecord } from 'react-admin';
import { place } from '../../domain/entities/place.ts';
import { shift } from '../../domain/entities/shift.ts';
import { wayPoint } from '../../domain/entities/wayPoint.ts';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';

const EXCEPTIONS = ['exception_ids'];
const MAIN = withUnplaced(wayPoint, ['name', 'city_id', 'description', 'location'], EXCEPTIONS);

const LATEST_FIRST = { field: 'starts_at', order: 'DESC' } as const;

export const wayPoints: ResourceProps = resourceOf(
  wayPoint,
  <RecordInputs entity={wayPoint} names={MAIN} />,
  [
    {
      name: 'shifts',
      feature: 'shifts',
      label: 'resources.shifts.name',
      content: (
        <WithRecord
          render={({ id, city_id }) => (
            <EmbeddedList
              entity={shift}
              filter={{ way_point_id: id }}
              defaults={{ way_point_id: id, city_id }}
              sort={LATEST_FIRST}
            />
          )}
        />
      ),
    },
    {
      name: 'sites',
      label: 'resources.places.name',
      content: (
        <WithRecord
          render={({ id }) => (
            <EmbeddedList entity={place} filter={{ way_point_id: id }} empty="network.no_way_point_sites" />
          )}
        />
      ),
    },
    {
      name: 'exceptions',
      feature: 'exceptions',
      label: 'resources.exceptions.name',
      content: <FieldsForm entity={wayPoint} names={EXCEPTIONS} />,
    },
  ],
);
