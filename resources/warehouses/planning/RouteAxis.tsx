import Lock from '@mui/icons-material/Lock';
import LockOpen from '@mui/icons-material/LockOpenOutlined';
import { Box, Card, IconButton, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Draft, DraftRoute } from '../../../domain/dispatch/planning.ts';
import { instantAt } from '../../../domain/time/instants.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { routeColour } from './routeColour.ts';

const HALF_HOUR = 1_800_000;
const ROW = { display: 'grid', gridTemplateColumns: '34px 270px 1fr', alignItems: 'center', pl: 0.5, pr: 4 };
const TRACK = {
  position: 'relative',
  height: 22,
  '& > *': { position: 'absolute' },
  '& button': {
    top: 2,
    width: 7,
    height: 18,
    ml: '-3px',
    p: 0,
    border: 1,
    borderColor: 'background.paper',
    borderRadius: '3px',
    cursor: 'pointer',
  },
  '& button[aria-pressed=true]': { outline: '2px solid', outlineColor: 'text.primary', zIndex: 1 },
  '& button.late': { top: -2, height: 26, bgcolor: 'error.main' },
};

interface Props {
  draft: Draft;
  selected: number | undefined;
  onSelect: (id: number) => void;
  isLocked: (route: DraftRoute) => boolean;
  onToggleLock: (route: DraftRoute) => void;
}

/** Each route on one axis of time, with a mark for every stop. */
export function RouteAxis({ draft, selected, onSelect, isLocked, onToggleLock }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { routes, time_zone } = draft;
  const orders = new Map(draft.orders.map((order) => [order.id, order]));
  const from = Math.min(...routes.map(({ starts_at }) => Date.parse(starts_at)));
  const to = Math.max(...routes.map(({ ends_at }) => Date.parse(ends_at)));
  const share = (at: string): number => (100 * (Date.parse(at) - from)) / (to - from || 1);
  const step = HALF_HOUR * Math.ceil((to - from + 1) / HALF_HOUR / 7);
  const ticks = Array.from({ length: 8 }, (_, tick) => (Math.ceil(from / step) + tick) * step)
    .filter((at) => at <= to)
    .map(instantAt);

  function factsOf({ stops, load, capacity, distance }: DraftRoute): string {
    const weights = [load, capacity].flatMap((grams) => (grams === null ? [] : format.weight(grams)));
    return [
      translate('runs.orders_count', { smart_count: stops.length }),
      weights.join(' / '),
      format.distance(distance),
    ].join(' · ');
  }
  function faultsOf({ stops, faults }: DraftRoute): string {
    const worst = Math.max(...stops.map(({ late_seconds }) => late_seconds));
    const late = worst > 0 ? [translate('planning.late_by', { time: format.duration(worst) })] : [];
    return [...late, ...faults.map((fault) => translate(`planning.reasons.${fault}`))].join(', ');
  }
  return (
    <Card sx={{ pt: 1 }}>
      <Box sx={ROW}>
        <Box sx={{ ...TRACK, gridColumn: 3, typography: 'caption', color: 'text.secondary' }}>
          {ticks.map((at) => (
            <span key={at} style={{ left: `${share(at)}%`, translate: '-50%', whiteSpace: 'nowrap' }}>
              {format.moment(at, time_zone)}
            </span>
          ))}
        </Box>
      </Box>
      {routes.map((route, index) => {
        const name = route.driver_name ?? translate('planning.route', { number: index + 1 });
        const background = routeColour(index);
        return (
          <Box key={route.stops[0]?.order_id} sx={{ ...ROW, py: 0.5, borderTop: 1, borderColor: 'divider' }}>
            <IconButton
              size="small"
              aria-pressed={isLocked(route)}
              title={translate('planning.lock', { name })}
              color={isLocked(route) ? 'primary' : 'default'}
              onClick={() => onToggleLock(route)}
            >
              {isLocked(route) ? <Lock fontSize="inherit" /> : <LockOpen fontSize="inherit" />}
            </IconButton>
            <Box
              sx={{
                pl: 1,
                mr: 1,
                borderLeft: `4px solid ${background}`,
                typography: 'caption',
                lineHeight: 1.35,
              }}
            >
              <b>{name}</b> {format.moment(route.starts_at, time_zone)}–
              {format.time(route.ends_at, time_zone)}
              <div>{factsOf(route)}</div>
              <Typography variant="inherit" color="error">
                {faultsOf(route)}
              </Typography>
            </Box>
            <Box sx={TRACK}>
              <span
                style={{
                  top: 9,
                  height: 4,
                  opacity: 0.35,
                  background,
                  left: `${share(route.starts_at)}%`,
                  right: `${100 - share(route.ends_at)}%`,
                }}
              />
              {route.stops.map(({ order_id, arrives_at, late_seconds }) => (
                <button
                  key={order_id}
                  type="button"
                  aria-pressed={order_id === selected}
                  onClick={() => onSelect(order_id)}
                  className={late_seconds > 0 ? 'late' : undefined}
                  title={`${format.time(arrives_at, time_zone)} · ${orders.get(order_id)?.number} · ${orders.get(order_id)?.address_line_1}`}
                  style={{ left: `${share(arrives_at)}%`, ...(late_seconds === 0 && { background }) }}
                />
              ))}
            </Box>
          </Box>
        );
      })}
    </Card>
  );
}
