import { Button, Chip } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import type { OpenSession } from '../../../domain/access/account.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { deviceName } from '../../../resources/users/deviceName.ts';
import { useFormat } from '../../ui/format.ts';

const HEADINGS = ['people.access.device', 'people.access.address', 'sessions.since', 'sessions.session'];

function EndButton({ label, command }: { label: string; command: () => Promise<unknown> }): ReactElement {
  const end = useCommand(command, {
    failed: 'sessions.not_ended',
    done: 'sessions.ended',
    changes: ['sessions'],
  });
  return (
    <Button size="small" variant="outlined" loading={end.isPending} onClick={() => end.mutate()}>
      {useTranslate()(label)}
    </Button>
  );
}

export function Sessions(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const query = useQuery({
    queryKey: ['sessions'],
    queryFn: () => call('GET /me/sessions'),
    staleTime: 0,
  });
  const rowOf = ({ id, user_agent, address, created_at, current }: OpenSession): ReactNode[] => [
    deviceName(user_agent),
    address,
    format.dateTime(created_at),
    current ? (
      <Chip key={id} size="small" label={translate('sessions.this_one')} />
    ) : (
      <EndButton
        key={id}
        command={() => call('DELETE /me/sessions/{id}', { params: { id } })}
        label="sessions.end"
      />
    ),
  ];
  const endOthers = query.data && query.data.length > 1 && (
    <EndButton command={() => call('DELETE /me/sessions')} label="sessions.end_others" />
  );
  return (
    <Panel title={translate('sessions.title')} text={translate('sessions.help')} action={endOthers}>
      <Loaded query={query}>
        {(sessions) => <PlainTable headings={HEADINGS} rows={sessions.map(rowOf)} numericFrom={3} />}
      </Loaded>
    </Panel>
  );
}
