import { Alert, Button, Chip } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { call } from '../../../dataProviders/http.ts';
import { useIntegration } from '../../../dataProviders/integrations.ts';
import { type Integration, type IntegrationState, isFailing } from '../../../domain/platform/integrations.ts';
import { FIRM } from '../../../domain/settings/definition.ts';
import { messageOf } from '../../../resources/common/commands/useCause.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { SettingsForm } from '../../../resources/settings/SettingsForm.tsx';
import { useFormat } from '../../ui/format.ts';

const COLOURS = { off: 'default', untried: 'default', failing: 'error', working: 'success' } as const;

function standingOf(state: IntegrationState): keyof typeof COLOURS {
  if (!state.on) return 'off';
  if (isFailing(state)) return 'failing';
  return state.succeeded_at ? 'working' : 'untried';
}

function Health({ state }: { state: IntegrationState }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const queryClient = useQueryClient();
  const { name, succeeded_at, failed_at, last_error } = state;
  const test = useMutation({
    mutationFn: () => call('POST /integrations/{name}/test', { params: { name } }),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ['integrations'] }),
  });
  const standing = standingOf(state);
  const action = (
    <>
      <Chip
        label={translate(`integrations.standing.${standing}`)}
        color={COLOURS[standing]}
        variant="outlined"
        sx={{ alignSelf: 'center' }}
      />
      {mayI('integrations', 'edit') && (
        <Button
          variant="outlined"
          disabled={!state.on}
          loading={test.isPending}
          onClick={() => test.mutate()}
        >
          {translate('integrations.test')}
        </Button>
      )}
    </>
  );
  const isShownBelow = standing === 'failing' && last_error && test.error?.message.includes(last_error);
  return (
    <Panel
      title={translate(`settings.groups.${name}`)}
      text={translate(`integrations.about.${name}`)}
      action={action}
    >
      {test.error && !isShownBelow && <Alert severity="error">{messageOf(test.error, translate)}</Alert>}
      {succeeded_at && (
        <Alert severity={standing === 'working' ? 'success' : 'info'}>
          {test.isSuccess && `${translate('integrations.test_passed')} `}
          {translate('integrations.last_success', { time: format.dateTime(succeeded_at) })}
        </Alert>
      )}
      {failed_at && (
        <Alert severity={standing === 'failing' ? 'error' : 'info'}>
          {translate('integrations.last_error', { time: format.dateTime(failed_at), cause: last_error })}
        </Alert>
      )}
    </Panel>
  );
}

/** How an integration is doing, its own panels while it is on, and for an admin its settings. */
export function Connection({
  name,
  children,
}: {
  name: Integration;
  children?: (state: IntegrationState) => ReactNode;
}): ReactElement {
  return (
    <>
      <Loaded query={useIntegration(name)}>
        {(state) => (
          <>
            <Health state={state} />
            {state.on && children?.(state)}
          </>
        )}
      </Loaded>
      {mayI('integrations', 'edit') && <SettingsForm owner={FIRM} group={name} />}
    </>
  );
}
