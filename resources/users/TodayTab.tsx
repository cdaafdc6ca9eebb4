import { Box, Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useLiveDrivers } from '../../dataProviders/liveDrivers.ts';
import type { User } from '../../domain/entities/user.ts';
import { useFormat } from '../../src/ui/format.ts';
import { Loaded } from '../common/layout/Loaded.tsx';
import { ON_PHONE } from '../common/layout/useIsPhone.ts';
import { OrderTable } from '../orders/OrderTable.tsx';
import { useActivity } from './useActivity.ts';

export function TodayTab({ driver }: { driver: User }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const since = useLiveDrivers().data?.find(({ id }) => id === driver.id)?.clocked_in_at;
  return (
    <Loaded query={useActivity(driver.id)}>
      {({ day, time_zone, drops, clocked_seconds, rostered_seconds }) => {
        const figures = {
          'fields.clock_status': since
            ? translate('people.in_since', { time: format.moment(since, time_zone) })
            : translate('choices.clocked_out'),
          'shifts.rostered': format.hours(rostered_seconds),
          'shifts.clocked': format.hours(clocked_seconds),
          'fields.drops': drops,
        };
        return (
          <>
            <Box
              sx={{
                display: 'grid',
                gridTemplateColumns: 'repeat(4, 1fr)',
                gap: 1.5,
                [ON_PHONE]: { gridTemplateColumns: '1fr 1fr' },
              }}
            >
              {Object.entries(figures).map(([label, figure]) => (
                <Card key={label} sx={{ px: 2, py: 1.5 }}>
                  <Typography variant="body2" color="textSecondary">
                    {translate(label)}
                  </Typography>
                  <Typography variant="h6" component="p">
                    {figure}
                  </Typography>
                </Card>
              ))}
            </Box>
            <OrderTable filter={{ user_id: driver.id, day }} />
          </>
        );
      }}
    </Loaded>
  );
}
