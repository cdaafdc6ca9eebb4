import Close from '@mui/icons-material/Close';
import { Box, IconButton, Link, ListItemButton, ListItemText, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { call } from '../../dataProviders/http.ts';
import { idsOf, sum } from '../../domain/collections/lists.ts';
import type { DayPlan, DraftRoute } from '../../domain/dispatch/drafts.ts';
import { MOST_PREVIEWED, orderIdsOn } from '../../domain/dispatch/outlines.ts';
import type { PlanOrder } from '../../domain/dispatch/planning.ts';
import { useFormat } from '../../src/ui/format.ts';
import { NotLoaded } from '../common/layout/Loaded.tsx';
import { routeColour } from './routeColour.ts';
import { useWhyLeftOut } from './UnplannedList.tsx';
import type { Planner } from './usePlanner.ts';
import { usePromised } from './usePromised.ts';
import { useRouteName } from './useRouteName.ts';

interface Props {
  plan: DayPlan;
  planner: Planner;
  orders: PlanOrder[];
  onClose: () => void;
}

const signed = (amount: number, word: (size: number) => string): string =>
  `${amount < 0 ? '−' : '+'}${word(Math.abs(amount))}`;

function OneOrder({ plan, order }: { plan: DayPlan; order: PlanOrder }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [promised, nameOf, why] = [usePromised(plan.time_zone), useRouteName(), useWhyLeftOut()];
  const home = plan.routes.find((route) => orderIdsOn(route).includes(order.id));
  const stop = home?.stops.find(({ order_id }) => order_id === order.id);
  const leftOut = plan.unplanned.find(({ order_id }) => order_id === order.id);
  return (
    <>
      <Typography variant="subtitle2" component="h3">
        {order.address_line_1} ·{' '}
        <Link component={RouterLink} to={`/admin/orders/${order.id}`}>
          {order.number}
        </Link>
      </Typography>
      <div>
        {translate('runs.promised')} {promised(order)} · {format.weight(order.weight)}
      </div>
      {leftOut && <div>{why(leftOut)}</div>}
      {home &&
        stop &&
        `${nameOf(home)} · ${translate('runs.expected_at', { time: format.time(stop.arrives_at, plan.time_zone) })}`}
      {order.booking_id && <div>{translate('plans.with_booking')}</div>}
    </>
  );
}

/** The chosen orders, and what the plan would gain or lose with them on each other route. */
export function MovePanel({ plan, planner, orders, onClose }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const nameOf = useRouteName();
  const order_ids = idsOf(orders.filter(({ location }) => location));
  const homes = plan.routes.filter((route) => orderIdsOn(route).some((id) => order_ids.includes(id)));
  const isLocked = homes.some(({ locked }) => locked);
  const isOff = planner.isBusy || isLocked || order_ids.length === 0;
  const moves = useQuery({
    queryKey: ['draft_moves', planner.address, plan.stamp, order_ids],
    queryFn: () => call('POST /plans/{day}/moves', { ...planner.address, body: { order_ids } }),
    enabled: order_ids.length > 0 && order_ids.length <= MOST_PREVIEWED,
    gcTime: 0,
  });
  const others = plan.routes.filter((route) => !order_ids.every((id) => orderIdsOn(route).includes(id)));
  const spare: Partial<DraftRoute>[] = plan.terms.plan_for_rota ? plan.spare : [{}];
  const targets = [...others, ...spare].map((route) => ({
    route,
    move: moves.data?.find((move) =>
      route.number
        ? move.number === route.number
        : move.route >= plan.routes.length && move.shift_id === route.shift_id,
    ),
  }));
  targets.sort(({ move: a }, { move: b }) =>
    a && b ? a.faults.length - b.faults.length || a.added_seconds - b.added_seconds : 0,
  );
  function moveTo(route: Partial<DraftRoute> | null): void {
    planner.move({ order_ids, route: route && { number: route.number, shift_id: route.shift_id } });
    onClose();
  }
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
        {orders[0] && orders.length === 1 ? (
          <OneOrder plan={plan} order={orders[0]} />
        ) : (
          <Typography variant="subtitle2" component="h3">
            {translate('runs.orders_count', { smart_count: orders.length })} ·{' '}
            {format.weight(sum(orders.map(({ weight }) => weight)))}
          </Typography>
        )}
        {isLocked && <Box sx={{ color: 'text.secondary' }}>{translate('errors.route_locked')}</Box>}
      </Box>
      {!moves.isLoading &&
        targets.map(({ route, move }) => (
          <ListItemButton
            key={`${route.number} ${route.shift_id}`}
            dense
            divider
            disabled={isOff || route.locked}
            onClick={() => moveTo(route)}
            sx={{
              borderLeft: `4px solid ${route.number ? routeColour(route.number) : 'transparent'}`,
              gap: 1,
            }}
          >
            <ListItemText
              primary={`→ ${nameOf(route)}`}
              secondary={move?.faults.map((fault) => translate(`planning.reasons.${fault}`)).join(', ')}
              slotProps={{ secondary: { color: 'error' } }}
            />
            <Typography variant="body2" sx={{ flex: 'none' }}>
              {move &&
                `${signed(move.added_metres, format.distance)} · ${signed(move.added_seconds, format.duration)}`}
            </Typography>
          </ListItemButton>
        ))}
      {moves.isLoading && <NotLoaded />}
      {homes.length > 0 && (
        <ListItemButton dense disabled={isOff} onClick={() => moveTo(null)}>
          <ListItemText primary={translate('planning.leave_out')} />
        </ListItemButton>
      )}
    </>
  );
}
