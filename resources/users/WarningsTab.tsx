import { Button } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { DataTable, required, TextInput, useTranslate } from 'react-admin';
import { dataProvider } from '../../dataProviders/dataProvider.ts';
import type { User } from '../../domain/entities/user.ts';
import { warning } from '../../domain/entities/warning.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DeleteRecordButton } from '../common/commands/DeleteRecordButton.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';

export function WarningsTab({ person }: { person: User }): ReactElement {
  const translate = useTranslate();
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button variant="contained" size="small" onClick={() => setAdding(true)}>
      {translate('people.add_warning')}
    </Button>
  );
  return (
    <>
      <EmbeddedList
        entity={warning}
        filter={{ user_id: person.id }}
        sort={{ field: 'id', order: 'DESC' }}
        actions={add}
        rowClick={false}
      >
        {['created_at', ...warning.columns].map((name) => (
          <FieldColumn key={name} entity={warning} name={name} />
        ))}
        <DataTable.Col label="ra.action.delete" align="right">
          <DeleteRecordButton entity={warning} onDeleted={() => undefined} />
        </DataTable.Col>
      </EmbeddedList>
      {isAdding && (
        <CommandDialog
          title="people.add_warning"
          action="ra.action.add"
          failed="resources.users.update_failed"
          changes={['warnings']}
          command={({ message }) =>
            dataProvider.create('warnings', { data: { user_id: person.id, message } })
          }
          onClose={() => setAdding(false)}
        >
          <TextInput
            source="message"
            label="fields.message"
            multiline
            minRows={3}
            autoFocus
            validate={required()}
          />
        </CommandDialog>
      )}
    </>
  );
}
