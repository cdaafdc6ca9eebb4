import Close from '@mui/icons-material/Close';
import { Box, IconButton, ListItemButton, ListItemText, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { type Draft, type DraftRoute, outlineOf, type PreOrder } from '../../../domain/dispatch/planning.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { routeColour } from './routeColour.ts';
import type { Planner } from './usePlanner.ts';
import { usePromised } from './usePromised.ts';

interface Props {
  warehouseId: number;
  planner: Planner;
  draft: Draft;
  order: PreOrder;
  isLocked: (route: DraftRoute) => boolean;
  onClose: () => void;
}

const signed = (amount: number, word: (size: number) => string): string =>
  `${amount < 0 ? '−' : '+'}${word(Math.abs(amount))}`;

/** One stop, and what the plan would gain or lose with it on each other route. */
export function MovePanel({ warehouseId, planner, draft, order, isLocked, onClose }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const promised = usePromised(draft.time_zone);
  const routes = draft.routes.map(outlineOf);
  const home = routes.findIndex(({ order_ids }) => order_ids.includes(order.id));
  const stop = draft.routes[home]?.stops.find(({ order_id }) => order_id === order.id);
  const moves = useQuery({
    queryKey: ['draft_moves', warehouseId, order.id, routes],
    queryFn: () =>
      call('POST /warehouses/{id}/plan/moves', {
        params: { id: warehouseId },
        body: {
          ...planner.terms,
          routes,
          order_id: order.id,
        },
      }),
    gcTime: 0,
  });
  const isShut = (index: number): boolean =>
    draft.routes.some((route, at) => at === index && isLocked(route));
  const without = routes.map((route) => ({
    ...route,
    order_ids: route.order_ids.filter((id) => id !== order.id),
  }));
  const isOff = planner.isBusy || isShut(home);
  const nameOf = (index: number): string =>
    index < routes.length
      ? translate('planning.route', { number: index + 1 })
      : translate('planning.new_route');
  return (
    <>
      <Box sx={{ px: 2, py: 1.5, borderBottom: 1, borderColor: 'divider', typography: 'body2' }}>
        <IconButton
          size="small"
          aria-label={translate('ra.action.close')}
          onClick={onClose}
          sx={{ float: 'right' }}
        >
          <Close fontSize="inherit" />
        </IconButton>
        <Typography variant="subtitle2" component="h3">
          {order.number} · {order.address_line_1}
        </Typography>
        <div>
          {translate('runs.promised')} {promised(order)} · {format.weight(order.weight)}
        </div>
        {!order.location && (
          <Box sx={{ color: 'error.main' }}>{translate('planning.reasons.not_located')}</Box>
        )}
        {stop && (
          <div>
            {draft.routes[home]?.driver_name ?? nameOf(home)} ·{' '}
            {translate('runs.expected_at', { time: format.moment(stop.arrives_at, draft.time_zone) })}
          </div>
        )}
      </Box>
      <Loaded query={moves}>
        {(found) =>
          found
            .filter(({ route }) => route !== home)
            .sort((a, b) => a.faults.length - b.faults.length || a.added_seconds - b.added_seconds)
            .map(({ route, order_ids, shift_id, driver_name, added_metres, added_seconds, faults }) => (
              <ListItemButton
                key={route}
                dense
                divider
                disabled={isOff || isShut(route)}
                onClick={() => planner.rearrange(without.toSpliced(route, 1, { order_ids, shift_id }))}
                sx={{ borderLeft: `4px solid ${routeColour(route)}`, gap: 1 }}
              >
                <ListItemText
                  primary={`→ ${driver_name ?? nameOf(route)}`}
                  secondary={faults.map((fault) => translate(`planning.reasons.${fault}`)).join(', ')}
                  slotProps={{ secondary: { color: 'error' } }}
                />
                <Typography variant="body2" sx={{ flex: 'none' }}>
                  {signed(added_metres, format.distance)} · {signed(added_seconds, format.duration)}
                </Typography>
              </ListItemButton>
            ))
        }
      </Loaded>
      {stop && (
        <ListItemButton dense disabled={isOff} onClick={() => planner.rearrange(without)}>
          <ListItemText primary={translate('planning.leave_out')} />
        </ListItemButton>
      )}
    </>
  );
}
