import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { Panel } from '../common/layout/Panel.tsx';

/** The way back in for someone who has lost their authenticator. */
export function TwoStepPanel({ userId }: { userId: number }): ReactElement | null {
  const translate = useTranslate();
  const { data } = useQuery({
    queryKey: ['two_step', userId],
    queryFn: () => call('GET /users/{id}/two_step', { params: { id: userId } }),
  });
  const turnOff = useCommand(() => call('DELETE /users/{id}/two_step', { params: { id: userId } }), {
    failed: 'two_step.not_changed',
    done: 'two_step.turned_off',
    changes: ['two_step'],
  });
  if (!data?.on) return null;
  const button = (
    <Button variant="outlined" loading={turnOff.isPending} onClick={() => turnOff.mutate()}>
      {translate('two_step.turn_off')}
    </Button>
  );
  return <Panel title={translate('two_step.title')} text={translate('two_step.theirs')} action={button} />;
}
