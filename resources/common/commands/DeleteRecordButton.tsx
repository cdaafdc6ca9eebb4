import DeleteIcon from '@mui/icons-material/DeleteOutlined';
import { Button } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Confirm, useNotify, useRecordContext, useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { dataProvider } from '../../../dataProviders/dataProvider.ts';
import type { Entity } from '../../../domain/entities/entity.ts';
import { useWhereTo } from '../../goods/useWhereTo.tsx';
import { useFailure } from './useFailure.ts';

/** Deletes the open record, after asking. */
export function DeleteRecordButton({
  entity,
  onDeleted,
}: {
  entity: Entity;
  onDeleted: () => void;
}): ReactNode {
  const translate = useTranslate();
  const notify = useNotify();
  const queryClient = useQueryClient();
  const describeFailure = useFailure(entity);
  const record = useRecordContext();
  const [isAsking, setAsking] = useState(false);
  const whereTo = useWhereTo();
  const { mutate, mutateAsync, isPending } = useMutation({
    mutationFn: () => dataProvider.delete(entity.name, { id: record?.id }),
    onSuccess: () => {
      notify('common.deleted', { type: 'success' });
      queryClient.invalidateQueries({ queryKey: [entity.name, 'getList'] });
      onDeleted();
    },
    onError: (error): void => {
      if (!whereTo.askAfter(error, { ...record }, mutateAsync))
        notify(describeFailure('delete', { ...record }, error), { type: 'error' });
    },
    onSettled: () => setAsking(false),
  });
  if (!mayI(entity.name, 'delete')) return null;
  return (
    <>
      <Button color="secondary" startIcon={<DeleteIcon />} onClick={() => setAsking(true)}>
        {translate('ra.action.delete')}
      </Button>
      <Confirm
        isOpen={isAsking}
        loading={isPending}
        title="common.confirm_title"
        content="common.confirm_delete"
        onConfirm={() => mutate()}
        onClose={() => setAsking(false)}
      />
      {whereTo.dialog}
    </>
  );
}
