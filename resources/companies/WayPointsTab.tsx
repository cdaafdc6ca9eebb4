import { Button } from '@mui/material';
import { type MouseEvent, type ReactElement, type ReactNode, useState } from 'react';
import { DataTable, required, useRecordContext, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { Company } from '../../domain/entities/company.ts';
import { wayPoint } from '../../domain/entities/wayPoint.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';

const OUTCOME = {
  failed: 'common.update_failed',
  done: 'common.saved',
  changes: ['companies', 'way_points'],
};

function DetachButton({ companyId }: { companyId: number }): ReactElement {
  const translate = useTranslate();
  const params = { id: companyId, child_id: Number(useRecordContext()?.id) };
  const { mutate, isPending } = useCommand(
    () => call('DELETE /companies/{id}/way_points/{child_id}', { params }),
    OUTCOME,
  );
  function detach(event: MouseEvent): void {
    event.stopPropagation();
    mutate();
  }
  return (
    <Button size="small" color="secondary" loading={isPending} onClick={detach} sx={{ my: -0.5 }}>
      {translate('network.detach')}
    </Button>
  );
}

export function WayPointsTab(): ReactNode {
  const translate = useTranslate();
  const company = useRecordContext<Company>();
  const [open, setOpen] = useState<'attach' | 'new'>();
  if (!company) return null;

  const dialog = { ...OUTCOME, onClose: () => setOpen(undefined) };
  const actions = (
    <>
      <Button size="small" variant="outlined" onClick={() => setOpen('attach')}>
        {translate('network.attach_way_point')}
      </Button>
      <Button size="small" variant="contained" onClick={() => setOpen('new')}>
        {translate('network.new_way_point')}
      </Button>
    </>
  );
  return (
    <>
      <EmbeddedList
        entity={wayPoint}
        filter={{ id: company.way_point_ids, city_id: undefined }}
        actions={actions}
        empty="network.no_company_way_points"
      >
        {['name', 'description', 'service_area_id'].map((name) => (
          <FieldColumn key={name} entity={wayPoint} name={name} />
        ))}
        <DataTable.Col label="network.detach" align="right" sx={{ '&.MuiTableCell-head': { fontSize: 0 } }}>
          <DetachButton companyId={company.id} />
        </DataTable.Col>
      </EmbeddedList>
      {open === 'attach' && (
        <CommandDialog
          {...dialog}
          title="network.attach_way_point"
          action="ra.action.add"
          command={({ way_point_id }) =>
            call('PUT /companies/{id}/way_points/{child_id}', {
              params: { id: company.id, child_id: way_point_id },
            })
          }
        >
          <PickInput
            source="way_point_id"
            label="fields.way_point_id"
            target="way_points"
            isAlwaysShown
            validate={[required()]}
          />
        </CommandDialog>
      )}
      {open === 'new' && (
        <CommandDialog
          {...dialog}
          title="network.new_way_point"
          action="ra.action.save"
          command={({ name, exception_ids, description, location }) =>
            call('POST /companies/{id}/way_points', {
              params: { id: company.id },
              body: { way_point: { name, exception_ids, description, location } },
            })
          }
        >
          <RecordInputs
            entity={wayPoint}
            names={['name', 'exception_ids', 'description', 'location']}
            cityId={company.city_id}
          />
        </CommandDialog>
      )}
    </>
  );
}
