import { Card } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import {
  CreateBase,
  DeleteWithConfirmButton,
  EditBase,
  SaveButton,
  SimpleForm,
  Toolbar,
  useGetResourceLabel,
  useRecordContext,
  useTranslate,
} from 'react-admin';
import { type Entity, presetsOf, titleOf } from '../../domain/entities/entity.ts';
import { Page } from './Page.tsx';
import { type PageTab, PageTabs } from './PageTabs.tsx';
import { RecordInputs } from './RecordInputs.tsx';

interface Props {
  entity: Entity;
  /** Inputs, in place of the declared ones. */
  children?: ReactNode;
}

function RecordForm({ entity, children }: Props): ReactElement {
  const toolbar = (
    <Toolbar
      sx={{ justifyContent: 'space-between', bgcolor: 'transparent', borderTop: 1, borderColor: 'divider' }}
    >
      <SaveButton />
      <DeleteWithConfirmButton
        color="secondary"
        confirmTitle="common.confirm_title"
        confirmContent="common.confirm_delete"
      />
    </Toolbar>
  );
  return (
    <Card sx={{ maxWidth: 880 }}>
      <SimpleForm
        toolbar={toolbar}
        defaultValues={presetsOf(entity)}
        resetOptions={{ keepDirtyValues: true }}
        warnWhenUnsavedChanges
      >
        {children ?? <RecordInputs entity={entity} />}
      </SimpleForm>
    </Card>
  );
}

export function RecordCreate(props: Props): ReactElement {
  const name = useGetResourceLabel()(props.entity.name, 1);
  const translate = useTranslate();
  return (
    <CreateBase>
      <Page title={translate('common.new_record', { name })}>
        <RecordForm {...props} />
      </Page>
    </CreateBase>
  );
}

interface EditProps extends Props {
  /** The tabs after Info. Each finds the record with `useRecordContext`. */
  tabs?: readonly PageTab[];
  actions?: ReactNode;
}

function EditPage({ tabs = [], actions, ...form }: EditProps): ReactNode {
  const record = useRecordContext();
  const name = useGetResourceLabel()(form.entity.name, 1);
  if (!record) return null;
  return (
    <Page title={titleOf(form.entity, record) || name} actions={actions}>
      <PageTabs tabs={[{ name: 'info', content: <RecordForm {...form} /> }, ...tabs]} />
    </Page>
  );
}

/** Pessimistic, so that "saved" is only ever said once the server has it. */
export function RecordEdit(props: EditProps): ReactElement {
  return (
    <EditBase mutationMode="pessimistic">
      <EditPage {...props} />
    </EditBase>
  );
}
