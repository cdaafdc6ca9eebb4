import Break from '@mui/icons-material/FreeBreakfastOutlined';
import Reload from '@mui/icons-material/WarehouseOutlined';
import { Box, Card } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { keyedById } from '../../domain/collections/lists.ts';
import type { DayPlan, DraftRoute } from '../../domain/dispatch/drafts.ts';
import { instantAt } from '../../domain/time/instants.ts';
import { useFormat } from '../../src/ui/format.ts';
import { ON_PHONE } from '../common/layout/useIsPhone.ts';
import { RouteLabel } from './RouteLabel.tsx';
import { routeColour } from './routeColour.ts';
import type { Planner } from './usePlanner.ts';

const HALF_HOUR = 1_800_000;
const ROW = {
  display: 'grid',
  gridTemplateColumns: '30px 360px 30px 1fr',
  alignItems: 'center',
  pl: 0.5,
  pr: 4,
  minWidth: 900,
  [ON_PHONE]: { gridTemplateColumns: '44px 260px 44px 1fr' },
};
const TRACK = {
  position: 'relative',
  height: 22,
  ml: 1,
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
  '& button.pickup': { top: 6, width: 10, height: 10, borderRadius: '50%' },
  '& button.late': { top: -2, height: 26, bgcolor: 'error.main' },
  '& .pause': {
    top: 1,
    height: 18,
    minWidth: 18,
    display: 'grid',
    placeItems: 'center',
    fontSize: 14,
    border: 1,
    borderColor: 'divider',
    borderRadius: 1,
    bgcolor: 'background.default',
    color: 'text.secondary',
  },
};

interface Props {
  plan: DayPlan;
  planner: Planner;
  chosen: ReadonlySet<number>;
  onChoose: (ids: number[], adds?: boolean) => void;
}

/** Each route on one axis of time, with a mark for every stop, break and reload. */
export function RouteAxis({ plan, planner, chosen, onChoose }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { routes, time_zone } = plan;
  const orders = keyedById(plan.orders);
  const from = Math.min(...routes.map(({ starts_at }) => Date.parse(starts_at)));
  const to = Math.max(...routes.map(({ ends_at }) => Date.parse(ends_at)));
  const share = (at: string): number => (100 * (Date.parse(at) - from)) / (to - from || 1);
  const span = ({ starts_at, ends_at }: DraftRoute['pauses'][number] | DraftRoute): object => ({
    left: `${share(starts_at)}%`,
    width: `${share(ends_at) - share(starts_at)}%`,
  });
  const step = HALF_HOUR * Math.ceil((to - from + 1) / HALF_HOUR / 7);
  const ticks = Array.from({ length: 8 }, (_, tick) => (Math.ceil(from / step) + tick) * step)
    .filter((at) => at <= to)
    .map(instantAt);

  function marksOf({ number, visits, stops }: DraftRoute): ReactElement[] {
    const late = new Set(
      stops.filter(({ late_seconds }) => late_seconds > 0).map(({ order_id }) => order_id),
    );
    return visits
      .filter(({ is_loading }) => !is_loading)
      .map(({ order_id, kind, scheduled_at }) => {
        const order = orders.get(order_id);
        const isLate = kind === 'delivery' && late.has(order_id);
        const where =
          kind === 'pickup'
            ? `${translate('runs.kinds.pickup')}: ${order?.pickup.address_line_1}`
            : order?.address_line_1;
        return (
          <button
            key={`${kind} ${order_id}`}
            type="button"
            aria-pressed={chosen.has(order_id)}
            onClick={({ shiftKey }) => onChoose([order_id], shiftKey)}
            className={isLate ? 'late' : kind}
            title={`${format.time(scheduled_at, time_zone)} · ${where} · ${order?.number}`}
            style={{ left: `${share(scheduled_at)}%`, ...(!isLate && { background: routeColour(number) }) }}
          />
        );
      });
  }
  return (
    <Card sx={{ pt: 1, overflowX: 'auto' }}>
      <Box sx={ROW}>
        <Box sx={{ ...TRACK, gridColumn: 4, typography: 'caption', color: 'text.secondary' }}>
          {ticks.map((at) => (
            <span key={at} style={{ left: `${share(at)}%`, translate: '-50%', whiteSpace: 'nowrap' }}>
              {format.time(at, time_zone)}
            </span>
          ))}
        </Box>
      </Box>
      {routes.map((route) => (
        <Box key={route.number} sx={{ ...ROW, py: 0.5, borderTop: 1, borderColor: 'divider' }}>
          <RouteLabel plan={plan} planner={planner} route={route} onChoose={onChoose} />
          <Box sx={TRACK}>
            <span
              style={{
                top: 9,
                height: 4,
                opacity: 0.35,
                background: routeColour(route.number),
                ...span(route),
              }}
            />
            {route.pauses.map((pause) => {
              const label = translate(`plans.pauses.${pause.kind}`, {
                time: format.time(pause.starts_at, time_zone),
              });
              return (
                <span
                  key={`${pause.kind} ${pause.starts_at}`}
                  className="pause"
                  role="img"
                  aria-label={label}
                  title={label}
                  style={span(pause)}
                >
                  {pause.kind === 'break' ? <Break fontSize="inherit" /> : <Reload fontSize="inherit" />}
                </span>
              );
            })}
            {marksOf(route)}
          </Box>
        </Box>
      ))}
    </Card>
  );
}
