import { Alert, Button, Stack } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { tryRouters } from '../../../dataProviders/travel.ts';
import { messageOf } from '../../../resources/common/commands/useCause.ts';

export function TestRouterButton(): ReactElement {
  const translate = useTranslate();
  const { mutate, isPending, data, error } = useMutation({ mutationFn: tryRouters });
  return (
    <Stack spacing={1} sx={{ alignItems: 'start' }}>
      <Button variant="outlined" loading={isPending} onClick={() => mutate()}>
        {translate('travel.test')}
      </Button>
      {error && <Alert severity="error">{messageOf(error, translate)}</Alert>}
      {data?.map(({ mode, metres, seconds }) => (
        <Alert key={mode}>
          {translate('travel.works', { mode: translate(`travel.modes.${mode}`), metres, seconds })}
        </Alert>
      ))}
    </Stack>
  );
}
