import { Alert, Button, Chip, Stack } from '@mui/material';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import type { SyncReport } from '../../../domain/platform/integrations.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { useFormat } from '../../ui/format.ts';

const COUNTS = ['created', 'updated', 'removed', 'unchanged', 'conflicts', 'timesheets'];

/** What the last sync did and left out, and a button for the next. */
export function SyncPanel({
  name,
  report,
}: {
  name: 'bamboo' | 'deputy';
  report: SyncReport | null;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const queryClient = useQueryClient();
  const sync = useCommand(
    () =>
      call(`POST /${name}/sync`).finally(() => queryClient.invalidateQueries({ queryKey: ['integrations'] })),
    { failed: 'integrations.sync_failed', done: 'integrations.synced' },
  );
  const skipped = (report?.skipped ?? []).map(({ reason, name, at }) =>
    translate(`integrations.skipped.${reason}`, { name, time: at && format.dateTime(at) }),
  );
  return (
    <Panel
      title={translate('integrations.last_sync')}
      text={report ? format.dateTime(report.at) : translate('integrations.never_synced')}
      action={
        <Button variant="contained" loading={sync.isPending} onClick={() => sync.mutate()}>
          {translate('integrations.sync')}
        </Button>
      }
    >
      {report && (
        <Stack direction="row" useFlexGap sx={{ flexWrap: 'wrap', gap: 1 }}>
          {COUNTS.filter((what) => what in report.counts).map((what) => (
            <Chip key={what} label={`${translate(`integrations.counts.${what}`)}: ${report.counts[what]}`} />
          ))}
        </Stack>
      )}
      {skipped.length > 0 && (
        <Alert severity="warning" sx={{ maxHeight: 240, overflow: 'auto' }}>
          {[...new Set(skipped)].map((line) => (
            <div key={line}>{line}</div>
          ))}
        </Alert>
      )}
    </Panel>
  );
}
