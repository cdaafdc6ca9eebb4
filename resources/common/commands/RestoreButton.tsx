import RestoreIcon from '@mui/icons-material/UnarchiveOutlined';
import { Button } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { request } from '../../../dataProviders/http.ts';
import { API } from '../../../domain/api/calls.ts';
import type { Entity } from '../../../domain/entities/entity.ts';
import { useFailure } from './useFailure.ts';

/** Puts an archived record back in use. */
export function RestoreButton({ entity, id }: { entity: Entity; id: number | string }): ReactNode {
  const translate = useTranslate();
  const notify = useNotify();
  const queryClient = useQueryClient();
  const describeFailure = useFailure(entity);
  const { mutate, isPending } = useMutation({
    mutationFn: () => request(`${API}/${entity.name}/${id}/restore`, { method: 'PUT' }),
    onSuccess: () => {
      notify('history.restored', { type: 'success' });
      // Its parts, and whatever took it back, may be of any kind.
      queryClient.invalidateQueries();
    },
    onError: (error) => notify(describeFailure('restore', {}, error), { type: 'error' }),
  });
  if (!mayI(entity.name, 'delete')) return null;
  return (
    <Button
      variant="outlined"
      size="small"
      startIcon={<RestoreIcon />}
      loading={isPending}
      onClick={() => mutate()}
    >
      {translate('common.restore')}
    </Button>
  );
}
