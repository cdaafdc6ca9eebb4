import { Card } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense } from 'react';
import { call } from '../../dataProviders/http.ts';
import type { User } from '../../domain/entities/user.ts';
import type { Activity } from '../../domain/firm/people.ts';
import { Replay } from '../common/map/Replay.tsx';

const TrailMap = lazy(() => import('./TrailMap.tsx'));

/** Where a driver went on one day. Nothing, if they reported no position. */
export function DayReplay({
  driver,
  activity: { day, time_zone },
}: {
  driver: User;
  activity: Activity;
}): ReactNode {
  const { data: trail } = useQuery({
    queryKey: ['trail', driver.id, day],
    queryFn: () => call('GET /users/{id}/positions', { params: { id: driver.id }, query: { day } }),
  });
  if (!trail?.length) return null;
  return (
    <Replay key={day} trail={trail} zone={time_zone}>
      {(shown) => (
        <Card sx={{ height: 420 }}>
          <Suspense>
            <TrailMap trail={shown} name={`${driver.first_name} ${driver.last_name}`} />
          </Suspense>
        </Card>
      )}
    </Replay>
  );
}
