import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import { Form, type RaRecord, useNotify, useRecordContext } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { dataProvider } from '../../../dataProviders/dataProvider.ts';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import type { Entity } from '../../../domain/entities/entity.ts';
import { useWhereTo } from '../../goods/useWhereTo.tsx';
import { useFailure } from '../commands/useFailure.ts';
import { changesBetween } from '../history/changesBetween.ts';
import { FollowUntouched } from './FollowUntouched.tsx';
import { FormCard } from './FormCard.tsx';
import { fieldErrors } from './fieldErrors.ts';
import { RecordInputs } from './RecordInputs.tsx';
import { StaleAlert } from './StaleAlert.tsx';
import { useShowSaved } from './useShowSaved.ts';

interface Props {
  entity: Entity;
  /** The fields to edit. With neither these nor children, all of them. */
  names?: readonly string[];
  /** Inputs of your own. */
  children?: ReactNode;
  /** Across from the save button. */
  actions?: ReactNode;
  onSaved?: (record: RaRecord) => void;
}

const KEEP_TYPED = { keepDirtyValues: true };

function Editing({
  entity,
  names,
  children,
  actions,
  record,
  onSaved,
  onDiscard,
}: Props & { record: RaRecord; onDiscard: () => void }): ReactElement {
  const describeFailure = useFailure(entity);
  const showSaved = useShowSaved(entity.name);
  const seen = useRef(record);
  const [alert, setAlert] = useState<ReactNode>();
  const whereTo = useWhereTo();

  async function showTheirChanges(): Promise<void> {
    const { data: current } = await dataProvider.getOne(entity.name, { id: record.id });
    setAlert(
      <StaleAlert
        entity={entity}
        changes={changesBetween(
          seen.current,
          current,
          Object.keys({ ...entity.writable, ...entity.readOnly }),
        )}
        onDiscard={onDiscard}
      />,
    );
    seen.current = current;
    showSaved(current);
  }

  async function save(values: FieldValues): Promise<Record<string, string> | undefined> {
    const data = { ...values, version: seen.current.version };
    async function store(): Promise<void> {
      const saved = await dataProvider.update(entity.name, { id: record.id, data, previousData: record });
      onSaved?.(saved.data);
    }
    try {
      await store();
    } catch (error) {
      if (whereTo.askAfter(error, record, store)) return undefined;
      const refuse = (): void => setAlert(describeFailure('update', record, error));
      if (errorBodyOf(error).code === 'stale') await showTheirChanges().catch(refuse);
      else refuse();
      return fieldErrors(error, values);
    }
  }

  return (
    <>
      <Form
        resource={entity.name}
        record={record}
        onSubmit={save}
        resetOptions={KEEP_TYPED}
        noValidate
        disableInvalidFormNotification
      >
        <FollowUntouched seen={seen} stored={record} />
        <FormCard alert={alert} actions={actions}>
          {children ?? <RecordInputs entity={entity} names={names} />}
        </FormCard>
      </Form>
      {whereTo.dialog}
    </>
  );
}

/** Edits fields of the open record, and stays on the page. "Saved" is only ever said once the server has it. */
export function FieldsForm({ onSaved, ...form }: Props): ReactNode {
  const open = useRecordContext();
  const notify = useNotify();
  const showSaved = useShowSaved(form.entity.name);
  // Each round is a fresh form, which shows values as the server stored them and not as they were typed.
  const [{ round, saved }, setRound] = useState<{ round: number; saved?: RaRecord }>({ round: 0 });
  if (!open) return null;

  function finish(record: RaRecord): void {
    showSaved(record);
    setRound({ round: round + 1, saved: record });
    notify('common.saved', { type: 'success' });
    onSaved?.(record);
  }

  const record = saved?.id === open.id && saved.version > open.version ? saved : open;
  return (
    <Editing
      key={`${open.id}.${round}`}
      {...form}
      record={record}
      onSaved={finish}
      onDiscard={() => setRound({ round: round + 1 })}
    />
  );
}
