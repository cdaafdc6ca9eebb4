import { Box, Button, Chip, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import type { DayPlan, PlanTotals } from '../../domain/dispatch/drafts.ts';
import { totalsOf } from '../../domain/dispatch/outlines.ts';
import { useFormat } from '../../src/ui/format.ts';
import { DialogAction } from '../runs/DialogAction.tsx';
import { useRunName } from '../runs/useRunName.ts';
import type { Planner } from './usePlanner.ts';

interface Props {
  plan: DayPlan;
  planner: Planner;
  currency: string;
}

function useTotals(currency: string): (totals: PlanTotals) => string {
  const translate = useTranslate();
  const format = useFormat();
  return ({ routes, orders, distance, work_seconds, cost }) =>
    [
      translate('planning.routes_count', { smart_count: routes }),
      translate('runs.orders_count', { smart_count: orders }),
      format.distance(distance),
      format.hours(work_seconds),
      ...(cost === null ? [] : [format.money(cost, currency)]),
    ].join(' · ');
}

/** Both ways to plan the day, side by side. */
function Choice({ plan: { choice, terms }, currency }: Props): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const worded = useTotals(currency);
  if (!choice) return null;
  return (['even', 'fewest'] as const).map((name) => (
    <Box key={name} sx={{ color: terms.balance === (name === 'even') ? 'text.primary' : undefined }}>
      <b>{translate(`plans.${name}`)}</b> · {worded(choice[name])} ·{' '}
      {translate('plans.longest', { time: format.duration(choice[name].longest_seconds) })}
    </Box>
  ));
}

/** A line of links to routes, after its label. */
export function RunLinks({ label, runs }: { label: string; runs: DayPlan['other_runs'] }): ReactNode {
  const translate = useTranslate();
  const nameOf = useRunName();
  if (runs.length === 0) return null;
  return (
    <Box
      sx={{ display: 'flex', flexWrap: 'wrap', gap: '0 8px', typography: 'caption', color: 'text.secondary' }}
    >
      {translate(label)}
      {runs.map(({ id, route_alias }) => (
        <Link key={id} component={RouterLink} to={`/admin/runs/${id}`}>
          {nameOf({ id, route_alias })}
        </Link>
      ))}
    </Box>
  );
}

function Actions({ plan, planner }: Props): ReactNode {
  const translate = useTranslate();
  const ids = plan.unreleased_run_ids;
  async function release(): Promise<void> {
    for (const id of ids) await call('POST /runs/{id}/release', { params: { id } });
  }
  if (!plan.draft)
    return (
      ids.length > 0 &&
      mayI('runs', 'edit') && (
        <DialogAction
          label="plans.release_all"
          done="plans.released"
          changes={['plans', 'runs', 'orders']}
          command={release}
        >
          <Typography>{translate('plans.release_help')}</Typography>
        </DialogAction>
      )
    );
  const hasStored = plan.orders.some(({ run_id }) => run_id);
  return (
    <>
      <Button color="secondary" disabled={planner.isBusy || !plan.draft.can_undo} onClick={planner.undo}>
        {translate('ra.action.undo')}
      </Button>
      <DialogAction
        label="planning.discard"
        look={{ variant: 'text', size: 'medium', color: 'secondary', disabled: planner.isBusy }}
        changes={[]}
        command={async () => planner.discard()}
      >
        <Typography>{translate('plans.discard_help')}</Typography>
      </DialogAction>
      <Button
        variant="contained"
        disabled={planner.isBusy || (plan.routes.length === 0 && !hasStored)}
        onClick={planner.commit}
      >
        {translate(hasStored ? 'plans.store_changes' : 'planning.commit')}
      </Button>
    </>
  );
}

/** What the plan adds up to, whether it is stored, and what can be done with it as a whole. */
export function PlanHeading(props: Props): ReactElement {
  const { plan, currency } = props;
  const translate = useTranslate();
  const format = useFormat();
  const worded = useTotals(currency);
  const late = plan.routes
    .flatMap(({ stops }) => stops)
    .filter(({ late_seconds }) => late_seconds > 0).length;
  const state = plan.draft
    ? translate('plans.saved', {
        name: plan.draft.saved_by ?? '',
        time: format.moment(plan.draft.saved_at, plan.time_zone),
      })
    : translate(plan.unreleased_run_ids.length > 0 ? 'plans.stored_unreleased' : 'plans.stored_released', {
        day: format.day(plan.day),
      });
  return (
    <div>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Typography variant="h6" component="h2">
          {worded(totalsOf(plan.routes))}
        </Typography>
        <Chip
          size="small"
          variant="outlined"
          label={translate(plan.estimated ? 'planning.estimated' : 'planning.by_road')}
        />
        {late > 0 && (
          <Chip size="small" color="error" label={translate('planning.late_count', { count: late })} />
        )}
        <Box sx={{ ml: 'auto', display: 'flex', gap: 1 }}>
          <Actions {...props} />
        </Box>
      </Box>
      <Box sx={{ typography: 'caption', color: 'text.secondary' }}>
        {state}
        <Choice {...props} />
      </Box>
    </div>
  );
}
