import { Card, Chip } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { useFormat } from '../../src/ui/format.ts';
import { MakeMissing } from '../common/commands/MakeMissing.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { useRunDrivers } from './driverActions.tsx';

const HEADINGS = [
  'tabs.driver',
  'fields.status',
  'fields.transport_type',
  'runs.title',
  'runs.orders',
  'planning.load',
];

export function DriversTab(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  return (
    <Card>
      <Loaded query={useRunDrivers()}>
        {(drivers) =>
          drivers.length === 0 ? (
            <EmptyState
              text={translate('runs.no_drivers_assigned')}
              action={<MakeMissing missing="driver" />}
            />
          ) : (
            <PlainTable
              headings={HEADINGS}
              numericFrom={4}
              rows={drivers.map((driver) => [
                driver.name,
                translate(driver.is_clocked_in ? 'runs.clocked_in' : 'runs.clocked_out'),
                driver.transport_type && translate(`choices.${driver.transport_type}`),
                driver.run_ids.map((id) => (
                  <Chip
                    key={id}
                    size="small"
                    clickable
                    component={Link}
                    to={`/admin/runs/${id}`}
                    label={translate('runs.unnamed', { number: id })}
                    sx={{ mr: 0.5 }}
                  />
                )),
                driver.order_count,
                [driver.load, driver.capacity]
                  .flatMap((grams) => (grams === null ? [] : format.weight(grams)))
                  .join(' / '),
              ])}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
