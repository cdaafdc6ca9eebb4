import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, RadioButtonGroupInput, TextInput, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import { throwRefusals } from '../../dataProviders/planning.ts';
import { CANCEL_ACTIONS } from '../../domain/dispatch/runStatus.ts';
import { type Run, run as runEntity } from '../../domain/entities/run.ts';
import { Explanation } from '../common/commands/Explanation.tsx';
import { InputGrid, RecordInputs } from '../common/forms/RecordInputs.tsx';
import { CityTimeInput } from '../common/inputs/CityTimeInput.tsx';
import { ScaledInput } from '../common/inputs/ScaledInput.tsx';
import { WorkInHandTable } from '../goods/WorkInHandTable.tsx';
import { VisitInputs } from '../orders/visits/VisitInputs.tsx';
import { newVisitOf } from '../orders/visits/visitForm.ts';
import { DialogAction } from './DialogAction.tsx';

export function EditRunButton({ run }: { run: Run }): ReactElement {
  return (
    <DialogAction
      label="ra.action.edit"
      action="ra.action.save"
      defaultValues={{ route_alias: run.route_alias, way_point_id: run.way_point_id }}
      command={(fields) => call('PUT /runs/{id}', { params: { id: run.id }, body: { run: fields } })}
    >
      <RecordInputs entity={runEntity} names={['route_alias', 'way_point_id']} />
    </DialogAction>
  );
}

export function CancelRunsButton({ ids, onDone }: { ids: number[]; onDone?: () => void }): ReactElement {
  const choices = CANCEL_ACTIONS.map((id) => ({ id, name: `runs.cancel_actions.${id}` }));
  return (
    <DialogAction
      label={ids.length > 1 ? 'runs.cancel_many' : 'runs.cancel'}
      look={{ color: 'secondary' }}
      defaultValues={{ cancel_action: 'leave_open' }}
      command={(fields) =>
        call('POST /runs/batch_cancel', { body: { ...fields, run_ids: ids } })
          .then(throwRefusals)
          .then(onDone)
      }
    >
      <Explanation text="goods.cancel_run_help" />
      {ids.map((id) => (
        <WorkInHandTable key={id} owner="runs" id={id} />
      ))}
      <RadioButtonGroupInput source="cancel_action" label="runs.its_orders" choices={choices} row={false} />
      <TextInput source="reason" label="runs.reason" />
      <TextInput source="additional_info" label="runs.more_info" multiline minRows={2} />
    </DialogAction>
  );
}

export function CreateStopButton({ run }: { run: Run }): ReactElement {
  const city = useCity(run.city_id);
  async function create({ drop, city_id: _, force, ...more }: FieldValues): Promise<unknown> {
    return call('POST /stops', {
      body: {
        run_id: run.id,
        force,
        order: {
          ...(await newVisitOf(drop, city, null)),
          ...(!run.released_at && !more.window_start_at && { job_at: run.starts_at }),
          ...more,
        },
      },
    });
  }
  return (
    <DialogAction
      label="runs.create_stop"
      defaultValues={{ city_id: run.city_id, drop: {} }}
      command={create}
      wide
    >
      <VisitInputs name="drop" focus="first_name" />
      <InputGrid>
        <CityTimeInput source="window_start_at" label="runs.window_from" zone={city?.time_zone} />
        <CityTimeInput source="window_end_at" label="runs.window_until" zone={city?.time_zone} />
        <ScaledInput source="weight" label="resources.orders.fields.weight" scale={1000} unit="kg" />
        <TextInput source="note" label="runs.note" />
      </InputGrid>
      <BooleanInput source="force" label="plans.past_limits" helperText={false} />
    </DialogAction>
  );
}

export function ImproveButton({ run }: { run: Run }): ReactElement {
  const translate = useTranslate();
  return (
    <DialogAction
      label="runs.improve"
      done="common.saved"
      command={() => call('PUT /runs/{id}/sequence', { params: { id: run.id }, body: {} })}
    >
      <Typography>{translate('runs.improve_help')}</Typography>
    </DialogAction>
  );
}

export function ReleaseButton({ run }: { run: Run }): ReactElement {
  return (
    <DialogAction
      label="plans.release"
      done="plans.released"
      command={() => call('POST /runs/{id}/release', { params: { id: run.id } })}
    >
      <Explanation text="plans.release_help" />
    </DialogAction>
  );
}

export function PatternButton({ run: { id, is_pattern } }: { run: Run }): ReactElement {
  return (
    <DialogAction
      label={is_pattern ? 'plans.drop_pattern' : 'plans.keep_pattern'}
      done="common.saved"
      command={() => call('PUT /runs/{id}', { params: { id }, body: { run: { is_pattern: !is_pattern } } })}
    >
      <Explanation text="plans.pattern_help" />
    </DialogAction>
  );
}
