import { Alert, Box, Button, Card, Chip, Typography } from '@mui/material';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { Stock } from '../../../dataProviders/planning.ts';
import { type Draft, type DraftRoute, orderIdsOf, outlineOf } from '../../../domain/dispatch/planning.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { MovePanel } from './MovePanel.tsx';
import { RouteAxis } from './RouteAxis.tsx';
import { UnplannedList } from './UnplannedList.tsx';
import type { Planner } from './usePlanner.ts';

const DraftMap = lazy(() => import('./DraftMap.tsx'));

interface Props {
  warehouseId: number;
  planner: Planner;
  draft: Draft;
  stock: Stock;
}

export function DraftView({ warehouseId, planner, draft, stock }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [selected, select] = useState<number>();
  // Routes change places, so a lock is held by the orders that were on the route.
  const [lockedIds, setLockedIds] = useState<number[]>([]);
  const isLocked = (route: DraftRoute): boolean =>
    route.stops.some(({ order_id }) => lockedIds.includes(order_id));
  const toggleLock = (route: DraftRoute): void => {
    const ids = orderIdsOf(route);
    setLockedIds(isLocked(route) ? lockedIds.filter((id) => !ids.includes(id)) : [...lockedIds, ...ids]);
  };
  const total = (name: 'distance' | 'driving_seconds'): number =>
    draft.routes.reduce((sum, route) => sum + route[name], 0);
  const stops = draft.routes.flatMap((route) => route.stops);
  const late = stops.filter(({ late_seconds }) => late_seconds > 0).length;
  const versions = new Map(stock.orders.map(({ id, version }) => [id, version]));
  const changed = draft.orders.filter(({ id, version }) => versions.get(id) !== version);
  const order = draft.orders.find(({ id }) => id === selected);
  const summary = [
    translate('planning.routes_count', { smart_count: draft.routes.length }),
    translate('runs.orders_count', { smart_count: stops.length }),
    format.distance(total('distance')),
    format.duration(total('driving_seconds')),
  ];
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Typography variant="h6" component="h2">
          {summary.join(' · ')}
        </Typography>
        <Chip
          size="small"
          variant="outlined"
          label={translate(draft.estimated ? 'planning.estimated' : 'planning.by_road')}
        />
        {late > 0 && (
          <Chip size="small" color="error" label={translate('planning.late_count', { count: late })} />
        )}
        <Button color="secondary" disabled={planner.isBusy} onClick={planner.discard} sx={{ ml: 'auto' }}>
          {translate('planning.discard')}
        </Button>
        <Button
          variant="outlined"
          disabled={planner.isBusy}
          onClick={() => planner.plan({ ...planner.terms }, draft.routes.filter(isLocked).map(outlineOf))}
        >
          {translate('planning.again')}
        </Button>
        <Button variant="contained" disabled={planner.isBusy || stops.length === 0} onClick={planner.commit}>
          {translate('planning.commit')}
        </Button>
      </Box>
      {changed.length > 0 && !planner.isBusy && (
        <Alert severity="warning">
          {translate('planning.changed', { numbers: changed.map(({ number }) => number).join(', ') })}
        </Alert>
      )}
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: { md: 'minmax(0, 1fr) 320px' },
          gridAutoRows: 'max(340px, 46dvh)',
          gap: 1.5,
        }}
      >
        <Card>
          <Suspense>
            <DraftMap draft={draft} selected={selected} onSelect={select} />
          </Suspense>
        </Card>
        <Card sx={{ overflowY: 'auto' }}>
          {order ? (
            <MovePanel
              warehouseId={warehouseId}
              planner={planner}
              draft={draft}
              order={order}
              isLocked={isLocked}
              onClose={() => select(undefined)}
            />
          ) : (
            <UnplannedList draft={draft} onSelect={select} />
          )}
        </Card>
      </Box>
      {stops.length > 0 && (
        <RouteAxis
          draft={draft}
          selected={selected}
          onSelect={select}
          isLocked={isLocked}
          onToggleLock={toggleLock}
        />
      )}
    </>
  );
}
