import { Alert, Box, Button, Card, LinearProgress } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import { useStock } from '../../../dataProviders/planning.ts';
import { useCause } from '../../common/commands/useCause.ts';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { DraftView } from './DraftView.tsx';
import { StockNotices } from './StockNotices.tsx';
import { StockView } from './StockView.tsx';
import { type Planner, usePlanner } from './usePlanner.ts';

function Notices({ planner }: { planner: Planner }): ReactNode {
  const translate = useTranslate();
  const causeOf = useCause();
  const { error, progress, committed } = planner;
  const estimate = (
    <Button color="inherit" size="small" onClick={planner.planOnEstimate}>
      {translate('planning.use_estimate')}
    </Button>
  );
  const onward = (
    <Button color="inherit" size="small" component={Link} to="/admin/runs?tab=assignment">
      {translate('runs.tabs.assignment')}
    </Button>
  );
  return (
    <>
      {error && (
        <Alert severity="error" action={errorBodyOf(error).code === 'router_down' && estimate}>
          {causeOf('planning.failed', error)}
        </Alert>
      )}
      {progress && (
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
          <Button color="secondary" size="small" onClick={planner.cancel}>
            {translate('ra.action.cancel')}
          </Button>
        </Card>
      )}
      {Boolean(committed?.runs.length) && (
        <Alert action={mayI('runs', 'edit') && committed?.runs.some(({ user_id }) => !user_id) && onward}>
          {translate('planning.created', { smart_count: committed?.runs.length })}
        </Alert>
      )}
      {Boolean(committed?.changed.length) && (
        <Alert severity="warning">
          {translate('planning.changed', {
            numbers: committed?.changed.map(({ number }) => number).join(', '),
          })}
        </Alert>
      )}
    </>
  );
}

/** A warehouse's pre-orders, and the draft that turns them into routes. */
export function Planning({ warehouseId }: { warehouseId: number }): ReactElement {
  const planner = usePlanner(warehouseId);
  return (
    <>
      <Notices planner={planner} />
      <Loaded query={useStock(warehouseId)}>
        {(stock) => (
          <>
            <StockNotices warehouseId={warehouseId} stock={stock} />
            {planner.draft && (
              <DraftView warehouseId={warehouseId} planner={planner} draft={planner.draft} stock={stock} />
            )}
            {/* Only hidden, so that what was typed and ticked is there again after a draft is discarded. */}
            <Box sx={{ display: planner.draft ? 'none' : 'contents' }}>
              <StockView warehouseId={warehouseId} stock={stock} planner={planner} />
            </Box>
          </>
        )}
      </Loaded>
    </>
  );
}
