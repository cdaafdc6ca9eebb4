import { Box, Button, Card, LinearProgress, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Confirm, useTranslate } from 'react-admin';
import { endImport, useImportRuns } from '../../../dataProviders/imports.ts';
import type { ImportRun } from '../../../domain/booking/import.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { useFormat } from '../../ui/format.ts';

const CHANGES = ['imports', 'orders'];

function Running({ run }: { run: ImportRun }): ReactElement {
  const translate = useTranslate();
  const cancel = useCommand(() => endImport(run.id, 'cancel'), { failed: 'import.failed', changes: CHANGES });
  const done = run.created + run.skipped + run.failed;
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1.5, minWidth: 280 }}>
      <LinearProgress
        variant="determinate"
        value={(100 * done) / (run.total || 1)}
        aria-label={translate('import.state.running')}
        sx={{ flex: 1 }}
      />
      <Typography variant="body2">{`${done} / ${run.total}`}</Typography>
      <Button size="small" loading={cancel.isPending} onClick={() => cancel.mutate()}>
        {translate('ra.action.cancel')}
      </Button>
    </Box>
  );
}

/** For the import that this page has just sent. */
export function Progress({ placeId }: { placeId: number }): ReactNode {
  const run = useImportRuns(placeId, true).data?.find(({ state }) => state === 'running');
  return run && <Running run={run} />;
}

export function ImportRuns({ placeId }: { placeId: number }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const [asked, setAsked] = useState<ImportRun>();
  const undo = useCommand((id: number) => endImport(id, 'undo'), {
    failed: 'import.undo_failed',
    changes: CHANGES,
  });
  const { data: runs = [] } = useImportRuns(placeId, undo.isPending);
  if (runs.length === 0) return null;
  return (
    <Card sx={{ p: 2, display: 'grid', gap: 1 }}>
      <Typography variant="h6" component="h2">
        {translate('import.recent')}
      </Typography>
      {runs.map((run) => (
        <Box
          key={run.id}
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            gap: 1.5,
            pt: 1,
            borderTop: 1,
            borderColor: 'divider',
          }}
        >
          <Box sx={{ mr: 'auto' }}>
            <Typography variant="body2">
              {[run.file_name, run.user_name, format.moment(run.created_at)].filter(Boolean).join(' · ')}
            </Typography>
            <Typography variant="body2" color="textSecondary">
              {translate(
                `import.state.${run.state === 'undone' && run.undone < run.created ? 'partly_undone' : run.state}`,
                { undone: run.undone },
              )}
              {' · '}
              {translate('import.counts', { created: run.created, skipped: run.skipped, failed: run.failed })}
            </Typography>
          </Box>
          {run.state === 'running' && <Running run={run} />}
          {Boolean(run.waiting) && (
            <Button
              size="small"
              loading={undo.isPending && undo.variables === run.id}
              onClick={() => setAsked(run)}
            >
              {run.waiting === run.created
                ? translate('ra.action.undo')
                : translate('import.cancel_waiting', { smart_count: run.waiting })}
            </Button>
          )}
        </Box>
      ))}
      <Confirm
        isOpen={asked !== undefined}
        title={asked?.waiting === asked?.created ? 'import.undo_title' : 'common.confirm_title'}
        content="import.undo_text"
        onClose={() => setAsked(undefined)}
        onConfirm={() => {
          if (asked) undo.mutate(asked.id);
          setAsked(undefined);
        }}
      />
    </Card>
  );
}
