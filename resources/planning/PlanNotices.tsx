import { Alert, type AlertColor, Box, Button, Card, LinearProgress } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { errorBodyOf } from '../../dataProviders/http.ts';
import type { DayPlan } from '../../domain/dispatch/drafts.ts';
import { firstFew } from '../../domain/text/firstFew.ts';
import { useCause } from '../common/commands/useCause.ts';
import { Unpinned } from '../warehouses/StockNotices.tsx';
import type { Planner } from './usePlanner.ts';

interface NoticeProps {
  severity: AlertColor;
  children: string;
  action?: [label: string, act: () => void] | false;
}

function Notice({ severity, children, action }: NoticeProps): ReactElement {
  const translate = useTranslate();
  const button = action && (
    <Button color="inherit" size="small" onClick={action[1]} sx={{ whiteSpace: 'nowrap' }}>
      {translate(action[0])}
    </Button>
  );
  return (
    <Alert severity={severity} action={button} sx={{ py: 0 }}>
      {children}
    </Alert>
  );
}

function Progress({ planner: { progress, cancel } }: { planner: Planner }): ReactNode {
  const translate = useTranslate();
  if (!progress) return null;
  return (
    <Card sx={{ px: 2, py: 1, display: 'flex', alignItems: 'center', gap: 2, typography: 'body2' }}>
      <Box id="planning-stage" role="status">
        {translate(`planning.stages.${progress.stage}`)}
      </Box>
      <LinearProgress
        variant="determinate"
        value={100 * Math.min(1, progress.done)}
        aria-labelledby="planning-stage"
        sx={{ flex: 1 }}
      />
      <Button color="secondary" size="small" onClick={cancel}>
        {translate('ra.action.cancel')}
      </Button>
    </Card>
  );
}

function Stored({ planner: { committed } }: { planner: Planner }): ReactNode {
  const translate = useTranslate();
  if (!committed) return null;
  const { runs, changed } = committed;
  const onward = (
    <Button color="inherit" size="small" component={Link} to="/admin/runs?tab=assignment">
      {translate('runs.tabs.assignment')}
    </Button>
  );
  return (
    <>
      <Alert sx={{ py: 0 }} action={mayI('runs', 'edit') && runs.some(({ user_id }) => !user_id) && onward}>
        {translate('planning.created', { smart_count: runs.length })}
      </Alert>
      {changed.length > 0 && (
        <Notice severity="warning">
          {translate('planning.changed', { numbers: changed.map(({ number }) => number).join(', ') })}
        </Notice>
      )}
    </>
  );
}

/** What is going on, and what the plan does not hold yet. */
export function PlanNotices({ plan, planner }: { plan: DayPlan; planner: Planner }): ReactElement {
  const translate = useTranslate();
  const causeOf = useCause();
  const { error, others, isBusy } = planner;
  const planAgain = (label: string, changes = {}): NoticeProps['action'] =>
    !isBusy && [label, () => planner.plan(changes)];
  const arrived =
    plan.routes.length > 0 ? plan.unplanned.filter(({ reason }) => reason === 'unplanned').length : 0;
  const edited = plan.orders.filter(({ id }) => plan.edited_ids.includes(id)).map(({ number }) => number);
  const unfit =
    plan.terms.plan_for_rota && !plan.terms.force ? plan.spare.filter((driver) => driver.unfit) : [];
  const whyUnfit = unfit.map(
    (driver) => `${driver.driver_name} (${translate(`planning.reasons.${driver.unfit}`)})`,
  );
  return (
    <>
      {error && (
        <Notice
          severity="error"
          action={
            errorBodyOf(error).code === 'router_down' && ['planning.use_estimate', planner.planOnEstimate]
          }
        >
          {causeOf('planning.failed', error)}
        </Notice>
      )}
      <Progress planner={planner} />
      <Stored planner={planner} />
      {others.length > 0 && (
        <Notice severity="info">
          {translate('plans.also_here', { smart_count: others.length, names: others.join(', ') })}
        </Notice>
      )}
      {arrived > 0 && (
        <Notice severity="info" action={planAgain('plans.take_in')}>
          {translate('plans.arrived', { smart_count: arrived })}
        </Notice>
      )}
      {edited.length > 0 && (
        <Notice severity="warning" action={planAgain('plans.update')}>
          {translate('plans.edited', { numbers: firstFew(edited, 5) })}
        </Notice>
      )}
      {!plan.draft && plan.outdated_run_ids.length > 0 && (
        <Notice severity="warning" action={!isBusy && ['plans.store_times', planner.commit]}>
          {translate('plans.outdated', { smart_count: plan.outdated_run_ids.length })}
        </Notice>
      )}
      {plan.earlier_count > 0 && !plan.terms.with_earlier && (
        <Notice severity="info" action={planAgain('plans.with_earlier', { with_earlier: true })}>
          {translate('plans.earlier', { smart_count: plan.earlier_count })}
        </Notice>
      )}
      {unfit.length > 0 && (
        <Notice severity="warning">{translate('plans.unfit', { names: whyUnfit.join(', ') })}</Notice>
      )}
      <Unpinned orders={plan.orders} />
    </>
  );
}
