import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Form, type RaRecord, RecordContextProvider, useNotify } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { dataProvider } from '../../../dataProviders/dataProvider.ts';
import { type Entity, presetsOf } from '../../../domain/entities/entity.ts';
import { useFailure } from '../commands/useFailure.ts';
import { FormCard } from './FormCard.tsx';
import { fieldErrors } from './fieldErrors.ts';
import { RecordInputs } from './RecordInputs.tsx';
import { useShowSaved } from './useShowSaved.ts';

interface Props {
  entity: Entity;
  defaults?: Record<string, unknown>;
  /** Inputs, in place of the declared ones. */
  children?: ReactNode;
  /** Across from the save button. */
  actions?: ReactNode;
  onSaved: (record: RaRecord) => void;
}

/** Makes a record. `onSaved` runs once the form has gone, so that going elsewhere raises no warning. */
export function CreateForm({ entity, defaults, children, actions, onSaved }: Props): ReactElement | null {
  const notify = useNotify();
  const describeFailure = useFailure(entity);
  const showSaved = useShowSaved(entity.name);
  const [failure, setFailure] = useState<string>();
  const [created, setCreated] = useState<RaRecord>();

  const finish = useEffectEvent((record: RaRecord) => {
    showSaved(record);
    notify('common.saved', { type: 'success' });
    onSaved(record);
  });
  useEffect(() => {
    if (created) finish(created);
  }, [created]);

  async function save(data: FieldValues): Promise<Record<string, string> | undefined> {
    try {
      setCreated((await dataProvider.create(entity.name, { data })).data);
    } catch (error) {
      setFailure(describeFailure('create', data, error));
      return fieldErrors(error, data);
    }
  }

  if (created) return null;
  return (
    <RecordContextProvider value={undefined}>
      <Form
        resource={entity.name}
        defaultValues={{ ...presetsOf(entity), ...defaults }}
        onSubmit={save}
        noValidate
        disableInvalidFormNotification
      >
        <FormCard alert={failure} actions={actions}>
          {children ?? <RecordInputs entity={entity} />}
        </FormCard>
      </Form>
    </RecordContextProvider>
  );
}
