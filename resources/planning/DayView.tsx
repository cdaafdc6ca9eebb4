import { Box, Button, Card } from '@mui/material';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link, useLocation } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import type { CityChoice } from '../../dataProviders/cities.ts';
import type { PlanAddress } from '../../dataProviders/planning.ts';
import type { DayPlan } from '../../domain/dispatch/drafts.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { MovePanel } from './MovePanel.tsx';
import { PlanHeading, RunLinks } from './PlanHeading.tsx';
import { PlanNotices } from './PlanNotices.tsx';
import { RouteAxis } from './RouteAxis.tsx';
import { TermsBar } from './TermsBar.tsx';
import { UnplannedList } from './UnplannedList.tsx';
import { type Planner, usePlanner } from './usePlanner.ts';

const DraftMap = lazy(() => import('./DraftMap.tsx'));

/** The map, the list beside it and the time axis, which share a choice of orders. */
function Routes({ plan, planner }: { plan: DayPlan; planner: Planner }): ReactElement {
  const [chosen, setChosen] = useState<ReadonlySet<number>>(new Set());
  const choose = (ids: number[], adds = false): void => setChosen(new Set([...(adds ? chosen : []), ...ids]));
  const orders = plan.orders.filter(({ id }) => chosen.has(id));
  return (
    <>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 340px' },
          gridAutoRows: 'max(320px, 40dvh)',
          gap: 1.5,
        }}
      >
        <Card sx={{ position: 'relative', isolation: 'isolate' }}>
          <Suspense>
            <DraftMap plan={plan} chosen={chosen} onChoose={choose} />
          </Suspense>
        </Card>
        <Card sx={{ overflowY: 'auto' }}>
          {orders.length > 0 ? (
            <MovePanel plan={plan} planner={planner} orders={orders} onClose={() => choose([])} />
          ) : (
            <UnplannedList plan={plan} onChoose={choose} />
          )}
        </Card>
      </Box>
      {plan.routes.length > 0 && (
        <RouteAxis plan={plan} planner={planner} chosen={chosen} onChoose={choose} />
      )}
    </>
  );
}

function NothingWaits(): ReactElement {
  const translate = useTranslate();
  const action = mayI('orders', 'create') && (
    <Button variant="outlined" component={Link} to="/admin/orders/import">
      {translate('import.title')}
    </Button>
  );
  return (
    <Card>
      <EmptyState text={translate('plans.nothing_waits')} action={action} />
    </Card>
  );
}

export function DayView({ city, address }: { city: CityChoice; address: PlanAddress }): ReactElement {
  const planner = usePlanner(address);
  const ticked: number[] | undefined = useLocation().state?.ticked;
  return (
    <Loaded query={planner.query}>
      {(plan) => (
        <>
          {plan.orders.length > 0 && <TermsBar plan={plan} planner={planner} ticked={ticked} />}
          <PlanNotices plan={plan} planner={planner} />
          {(plan.draft || plan.routes.length > 0) && (
            <PlanHeading plan={plan} planner={planner} currency={city.currency} />
          )}
          <RunLinks
            label="plans.from_patterns"
            runs={plan.patterns.map(({ run_id, route_alias }) => ({ id: run_id, route_alias }))}
          />
          <RunLinks label="plans.other_runs" runs={plan.other_runs} />
          {plan.orders.length > 0 ? <Routes plan={plan} planner={planner} /> : <NothingWaits />}
        </>
      )}
    </Loaded>
  );
}
