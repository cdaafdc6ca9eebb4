import { Box, Button } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { DataTable, useTranslate } from 'react-admin';
import { type FieldValues, useWatch } from 'react-hook-form';
import { dataProvider } from '../../dataProviders/dataProvider.ts';
import { type DocumentReport, documentReport, fleetDocument } from '../../domain/entities/document.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DeleteRecordButton } from '../common/commands/DeleteRecordButton.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { DOCUMENT_COLUMNS } from './columns.tsx';

type Holder = { vehicle_id: number } | { user_id: number };

interface Editing {
  title: string;
  values: FieldValues;
  /** The one that is being corrected. With none, a new one is made. */
  stored?: DocumentReport;
}

function DocumentInputs(): ReactElement {
  const isOther = useWatch({ name: 'kind' }) === 'other';
  return (
    <RecordInputs
      entity={fleetDocument}
      names={['kind', ...(isOther ? ['name'] : []), 'reference', 'expires_on']}
    />
  );
}

function DocumentDialog({
  holder,
  title,
  values,
  stored,
  onClose,
}: Editing & { holder: Holder; onClose: () => void }): ReactElement {
  function save(typed: FieldValues): Promise<unknown> {
    const data = { ...typed, ...holder, name: typed.kind === 'other' ? typed.name : null };
    return stored
      ? dataProvider.update('documents', {
          id: stored.id,
          data: { ...stored, ...data },
          previousData: stored,
        })
      : dataProvider.create('documents', { data });
  }
  return (
    <CommandDialog
      title={title}
      action="ra.action.save"
      failed={stored ? 'common.update_failed' : 'common.create_failed'}
      done="common.saved"
      changes={['documents', 'vehicles']}
      defaultValues={values}
      command={save}
      onClose={onClose}
    >
      <DocumentInputs />
    </CommandDialog>
  );
}

function RowButtons({
  document,
  onEdit,
}: {
  document: DocumentReport;
  onEdit: (editing: Editing) => void;
}): ReactElement {
  const translate = useTranslate();
  const { kind, name, reference, expires_on } = document;
  const values = { kind, name, reference };
  return (
    <Box sx={{ display: 'flex', justifyContent: 'end', gap: 1 }}>
      {!document.replaced && (
        <Button onClick={() => onEdit({ title: 'vehicles.renew', values })}>
          {translate('vehicles.renew')}
        </Button>
      )}
      <Button
        color="secondary"
        onClick={() =>
          onEdit({ title: 'ra.action.edit', values: { ...values, expires_on }, stored: document })
        }
      >
        {translate('ra.action.edit')}
      </Button>
      <DeleteRecordButton entity={fleetDocument} onDeleted={() => undefined} />
    </Box>
  );
}

/** A vehicle's or a driver's. Renewing one adds another, so that the old one stays on record. */
export function DocumentsTab({ holder }: { holder: Holder }): ReactElement {
  const translate = useTranslate();
  const [editing, setEditing] = useState<Editing>();
  const values = { kind: 'user_id' in holder ? 'licence' : 'insurance' };
  const add = (
    <Button
      variant="contained"
      size="small"
      onClick={() => setEditing({ title: 'vehicles.add_document', values })}
    >
      {translate('vehicles.add_document')}
    </Button>
  );
  return (
    <>
      <EmbeddedList
        entity={documentReport}
        filter={holder}
        sort={{ field: 'expires_on', order: 'DESC' }}
        actions={add}
        rowClick={false}
      >
        {DOCUMENT_COLUMNS}
        <DataTable.Col<DocumentReport>
          label="vehicles.actions"
          align="right"
          render={(document) => <RowButtons document={document} onEdit={setEditing} />}
        />
      </EmbeddedList>
      {editing && <DocumentDialog {...editing} holder={holder} onClose={() => setEditing(undefined)} />}
    </>
  );
}
