import { Button } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { RadioButtonGroupInput, TextInput, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { type Run, run as runEntity } from '../../domain/entities/run.ts';
import { CANCEL_ACTIONS } from '../../domain/runs.ts';
import { CommandDialog } from '../common/CommandDialog.tsx';
import { RecordInputs } from '../common/RecordInputs.tsx';

const OUTCOME = { failed: 'runs.update_failed', changes: ['runs'] };

export function EditRunButton({ run }: { run: Run }): ReactElement {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {translate('ra.action.edit')}
      </Button>
      {isOpen && (
        <CommandDialog
          {...OUTCOME}
          title="ra.action.edit"
          action="ra.action.save"
          defaultValues={{ route_alias: run.route_alias, way_point_id: run.way_point_id }}
          command={(fields) => call('PUT', `/runs/${run.id}`, { run: fields })}
          onClose={() => setOpen(false)}
        >
          <RecordInputs entity={runEntity} names={['route_alias', 'way_point_id']} />
        </CommandDialog>
      )}
    </>
  );
}

export function CancelRunButton({ run }: { run: Run }): ReactElement {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(false);
  const choices = CANCEL_ACTIONS.map((id) => ({ id, name: `runs.cancel_actions.${id}` }));
  return (
    <>
      <Button variant="outlined" color="secondary" onClick={() => setOpen(true)}>
        {translate('runs.cancel')}
      </Button>
      {isOpen && (
        <CommandDialog
          {...OUTCOME}
          title="runs.cancel"
          action="runs.cancel"
          defaultValues={{ cancel_action: 'leave_open' }}
          command={(fields) => call('PUT', `/runs/${run.id}/cancel`, fields)}
          onClose={() => setOpen(false)}
        >
          <RadioButtonGroupInput
            source="cancel_action"
            label="runs.its_orders"
            choices={choices}
            row={false}
          />
          <TextInput source="reason" label="runs.reason" />
          <TextInput source="additional_info" label="runs.more_info" multiline minRows={2} />
        </CommandDialog>
      )}
    </>
  );
}
