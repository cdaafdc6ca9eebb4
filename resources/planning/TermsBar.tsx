import Tune from '@mui/icons-material/TuneOutlined';
import { Box, Button, Card, Collapse, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { BooleanInput, Form, NumberInput, RecordContextProvider, useTranslate } from 'react-admin';
import { type FieldValues, useController, useFormContext } from 'react-hook-form';
import type { DayPlan } from '../../domain/dispatch/drafts.ts';
import { METRES_PER_MILE } from '../../domain/geo/points.ts';
import { CityTimeInput } from '../common/inputs/CityTimeInput.tsx';
import { ScaledInput } from '../common/inputs/ScaledInput.tsx';
import { LimitInputs } from '../warehouses/LimitInputs.tsx';
import type { Asked, Planner } from './usePlanner.ts';

interface Props {
  plan: DayPlan;
  planner: Planner;
  /** The orders that were ticked at the warehouse, if any. */
  ticked?: number[];
}

const askedBy = ({ vehicle_max_distance: metres, ...terms }: FieldValues): Asked => ({
  ...terms,
  vehicle_max_distance_mi: metres && metres / METRES_PER_MILE,
  use_estimate: false,
});

function BalanceInput(): ReactElement {
  const translate = useTranslate();
  const { field } = useController({ name: 'balance' });
  return (
    <ToggleButtonGroup
      exclusive
      size="small"
      color="primary"
      value={field.value}
      onChange={(_, value) => value !== null && field.onChange(value)}
    >
      <ToggleButton value={true} sx={{ py: 0.5 }}>
        {translate('plans.even')}
      </ToggleButton>
      <ToggleButton value={false} sx={{ py: 0.5 }}>
        {translate('plans.fewest')}
      </ToggleButton>
    </ToggleButtonGroup>
  );
}

function Limits({ plan, planner }: Props): ReactElement {
  const translate = useTranslate();
  const { setValue, getFieldState } = useFormContext();
  const isWarehouse = planner.address.query.place_id && plan.orders.some(({ pickup }) => pickup.is_warehouse);
  // A number of routes is meant to be used, unless the user has said otherwise.
  const shareOut = (count: unknown): void => {
    if (count && !getFieldState('balance').isDirty) setValue('balance', true);
  };
  return (
    <>
      <LimitInputs onNumberOfRuns={shareOut}>
        <NumberInput source="max_reloads" label="settings.max_reloads.label" min={0} helperText={false} />
        <NumberInput source="break_minutes" label="settings.break_minutes.label" min={0} helperText={false} />
        <ScaledInput
          source="break_after_minutes"
          label="plans.break_after"
          scale={60}
          unit="h"
          helperText={false}
        />
        {isWarehouse && (
          <CityTimeInput
            source="cutoff_time"
            label="fields.cutoff_time"
            zone={plan.time_zone}
            helperText={false}
          />
        )}
      </LimitInputs>
      <Typography variant="caption" color="textSecondary">
        {translate('planning.limits_help')}
      </Typography>
      <BooleanInput source="force" label="plans.force" helperText={false} />
    </>
  );
}

function Buttons({ plan, planner, ticked }: Props): ReactElement {
  const translate = useTranslate();
  const { handleSubmit } = useFormContext();
  const hasRoutes = plan.routes.length > 0;
  const isOff = planner.isBusy || plan.orders.length === 0;
  return (
    <Box sx={{ ml: 'auto', display: 'flex', alignItems: 'center', gap: 1 }}>
      {hasRoutes ? (
        <Button
          color="secondary"
          disabled={isOff}
          onClick={handleSubmit((values) => planner.plan({ ...askedBy(values), afresh: true }))}
        >
          {translate('plans.afresh')}
        </Button>
      ) : (
        <Typography variant="body2" color="textSecondary">
          {translate('runs.orders_count', { smart_count: ticked?.length ?? plan.orders.length })}
        </Typography>
      )}
      <Button type="submit" variant={hasRoutes ? 'outlined' : 'contained'} disabled={isOff}>
        {translate(hasRoutes ? 'planning.again' : 'planning.plan')}
      </Button>
    </Box>
  );
}

/** How the day is to be planned, and the buttons that plan it. */
export function TermsBar(props: Props): ReactElement {
  const { plan, planner, ticked } = props;
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(false);
  return (
    <Card sx={{ px: 2, py: 1, '& .MuiFormControlLabel-label': { typography: 'body2' } }}>
      <RecordContextProvider value={undefined}>
        <Form
          key={JSON.stringify(plan.terms)}
          defaultValues={plan.terms}
          onSubmit={(values: FieldValues) =>
            planner.plan({ ...askedBy(values), order_ids: plan.draft ? null : ticked })
          }
          noValidate
        >
          <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px 16px' }}>
            <BalanceInput />
            <BooleanInput
              source="plan_for_rota"
              label="fields.plan_for_rota"
              helperText={false}
              fullWidth={false}
            />
            <Button
              color="secondary"
              startIcon={<Tune />}
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              {translate('plans.limits')}
            </Button>
            <Buttons {...props} />
          </Box>
          <Collapse in={isOpen}>
            <Limits {...props} />
          </Collapse>
        </Form>
      </RecordContextProvider>
    </Card>
  );
}
