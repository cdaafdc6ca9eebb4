import { Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { BooleanInput, type ResourceProps, useRecordContext, useTranslate, WithRecord } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { call } from '../../dataProviders/http.ts';
import { type Place, place } from '../../domain/entities/place.ts';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { NEEDED } from '../common/forms/needed.ts';
import { RecordCreate, RecordEdit } from '../common/forms/RecordForm.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { Page } from '../common/layout/Page.tsx';
import { AddButton } from '../common/lists/AddButton.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { PlaceInputs } from '../places/Inputs.tsx';
import { CustomSettingsTab } from '../places/tabs.tsx';
import { DialogAction } from '../runs/DialogAction.tsx';
import { LimitInputs } from './LimitInputs.tsx';
import { StockView } from './StockView.tsx';

function WarehouseList(): ReactElement {
  const translate = useTranslate();
  return (
    <Page
      title={translate('resources.warehouses.name', { smart_count: 2 })}
      actions={<AddButton resource="warehouses" />}
    >
      <EmbeddedList
        entity={place}
        filter={{ warehouse: true }}
        actions={null}
        empty="warehouses.empty"
        rowClick={(id) => `/admin/warehouses/${id}?tab=planning`}
      >
        {['name', 'address_line_1', 'postal_code', 'cutoff_time', 'company_id'].map((name) => (
          <FieldColumn key={name} entity={place} name={name} />
        ))}
      </EmbeddedList>
    </Page>
  );
}

function MergeButton(): ReactNode {
  const translate = useTranslate();
  const navigate = useNavigate();
  const original = useRecordContext<Place>();
  if (!original) return null;
  const original_warehouse_id = original.id;
  async function merge({ target_warehouse_id, delete_original }: FieldValues): Promise<void> {
    const { id } = await call('POST /warehouses/merge', {
      body: { original_warehouse_id, target_warehouse_id, delete_original },
    });
    navigate(`/admin/warehouses/${id}?tab=planning`);
  }
  return (
    <DialogAction
      label="warehouses.merge"
      failed="resources.warehouses.update_failed"
      done="common.saved"
      changes={['places', 'choices/places', 'orders']}
      command={merge}
    >
      <Typography sx={{ mb: 1 }}>{translate('warehouses.merge_help', { name: original.name })}</Typography>
      <PickInput
        source="target_warehouse_id"
        label="warehouses.merge_into"
        target="places"
        validate={NEEDED}
        filter={{ warehouse: true, city_id: original.city_id, id_neq: original.id }}
      />
      <BooleanInput source="delete_original" label="warehouses.delete_original" />
    </DialogAction>
  );
}

const settings = (
  <>
    <FieldsForm entity={place}>
      <RecordInputs entity={place} names={['cutoff_time']} />
      <LimitInputs />
      <BooleanInput
        source="plan_for_rota"
        label="fields.plan_for_rota"
        helperText="resources.places.help.plan_for_rota"
        sx={{ mt: 1, ml: 0.5 }}
      />
    </FieldsForm>
    <CustomSettingsTab />
  </>
);

export const warehouses: ResourceProps = {
  name: 'warehouses',
  list: WarehouseList,
  create: (
    <RecordCreate entity={place} defaults={{ warehouse: true, shared: true }}>
      <PlaceInputs />
    </RecordCreate>
  ),
  edit: (
    <RecordEdit
      entity={place}
      actions={<MergeButton />}
      tabs={[
        { name: 'settings', content: settings },
        {
          name: 'planning',
          label: 'planning.title',
          content: <WithRecord<Place> render={({ id }) => <StockView key={id} warehouseId={id} />} />,
        },
      ]}
    >
      <PlaceInputs />
    </RecordEdit>
  ),
};
