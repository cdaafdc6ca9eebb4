import Lock from '@mui/icons-material/Lock';
import LockOpen from '@mui/icons-material/LockOpenOutlined';
import More from '@mui/icons-material/MoreVert';
import { Box, IconButton, ListSubheader, Menu, MenuItem, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import type { DayPlan, DraftRoute } from '../../domain/dispatch/drafts.ts';
import { orderIdsOn } from '../../domain/dispatch/outlines.ts';
import { useFormat } from '../../src/ui/format.ts';
import { routeColour } from './routeColour.ts';
import type { Planner } from './usePlanner.ts';
import { useRouteName } from './useRouteName.ts';

interface Props {
  plan: DayPlan;
  planner: Planner;
  route: DraftRoute;
  onChoose: (ids: number[]) => void;
}

function RouteMenu({ plan, planner, route, onChoose }: Props): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { number } = route;
  const takers = [
    ...plan.spare,
    ...plan.routes.filter((other) => other !== route && other.shift_id && !other.locked),
  ];
  return (
    <>
      <IconButton
        size="small"
        aria-label={translate('plans.route_menu', { name: useRouteName()(route) })}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <More fontSize="inherit" />
      </IconButton>
      <Menu
        open={Boolean(anchor)}
        anchorEl={anchor}
        onClick={() => setAnchor(null)}
        onClose={() => setAnchor(null)}
      >
        {route.run_id && (
          <MenuItem dense component={Link} to={`/admin/runs/${route.run_id}`}>
            {translate('plans.open_route')}
          </MenuItem>
        )}
        <MenuItem dense onClick={() => onChoose(orderIdsOn(route))}>
          {translate('plans.choose_stops')}
        </MenuItem>
        {route.user_id && (
          <MenuItem
            dense
            disabled={planner.isBusy}
            onClick={() => planner.editRoute({ number, shift_id: null })}
          >
            {translate('runs.unassign')}
          </MenuItem>
        )}
        {takers.length > 0 && (
          <ListSubheader sx={{ lineHeight: 2.5, bgcolor: 'transparent' }}>
            {translate('plans.give_to')}
          </ListSubheader>
        )}
        {takers.map(({ shift_id, driver_name, plate, unfit }) => (
          <MenuItem
            key={shift_id}
            dense
            disabled={planner.isBusy}
            onClick={() => planner.editRoute({ number, shift_id })}
          >
            {[driver_name, plate, unfit && translate(`planning.reasons.${unfit}`)]
              .filter(Boolean)
              .join(' · ')}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

/** The three cells before a route's line on the time axis. */
export function RouteLabel(props: Props): ReactElement {
  const { plan, planner, route } = props;
  const { number, locked, stops, peak, limits, faults } = route;
  const translate = useTranslate();
  const format = useFormat();
  const name = useRouteName()(route);
  const loads = [
    [format.weight(peak.weight), ...(limits.weight === null ? [] : [format.weight(limits.weight)])].join(
      ' / ',
    ),
    limits.volume !== null && `${format.volume(peak.volume)} / ${format.volume(limits.volume)}`,
    limits.parcel_count !== null &&
      translate('plans.parcels_of', { count: peak.parcel_count, most: limits.parcel_count }),
  ];
  const facts = [
    translate('runs.orders_count', { smart_count: stops.length }),
    format.distance(route.distance),
    ...loads,
  ];
  const worst = Math.max(...stops.map(({ late_seconds }) => late_seconds));
  const wrongs = [
    ...(worst > 0 ? [translate('planning.late_by', { time: format.duration(worst) })] : []),
    ...faults.map((fault) => translate(`planning.reasons.${fault}`)),
  ];
  return (
    <>
      <IconButton
        size="small"
        aria-pressed={locked}
        title={translate('planning.lock', { name })}
        color={locked ? 'primary' : 'default'}
        disabled={planner.isBusy}
        onClick={() => planner.editRoute({ number, locked: !locked })}
      >
        {locked ? <Lock fontSize="inherit" /> : <LockOpen fontSize="inherit" />}
      </IconButton>
      <Box
        sx={{
          pl: 1,
          borderLeft: `4px solid ${routeColour(number)}`,
          typography: 'caption',
          lineHeight: 1.35,
        }}
      >
        <b>{name}</b> {route.plate} · {format.time(route.starts_at, plan.time_zone)}–
        {format.time(route.ends_at, plan.time_zone)} · {format.hours(route.work_seconds)}
        <Box sx={{ color: 'text.secondary' }}>{facts.filter(Boolean).join(' · ')}</Box>
        <Typography variant="inherit" color="error">
          {wrongs.join(', ')}
        </Typography>
      </Box>
      <RouteMenu {...props} />
    </>
  );
}
