import { Alert, Box, Button, Card, LinearProgress, Typography } from '@mui/material';
import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react';
import { useTranslate } from 'react-admin';
import { badRowsOf, importOrders, type Upload, usePreview } from '../../../dataProviders/imports.ts';
import type { Cells, ImportChoices, ImportResult } from '../../../domain/booking/import.ts';
import { saveFile } from '../../../resources/common/commands/saveFile.ts';
import { useCause } from '../../../resources/common/commands/useCause.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { useFormat } from '../../ui/format.ts';
import { Columns } from './Columns.tsx';
import { DateNote } from './DateNote.tsx';
import { Progress } from './ImportRuns.tsx';
import { Onward } from './Onward.tsx';
import { Rows } from './Rows.tsx';

const PreviewMap = lazy(() => import('./PreviewMap.tsx'));

function Result({
  result,
  shown,
  placeId,
}: {
  result: ImportResult;
  shown: ReadonlySet<number>;
  placeId: number;
}): ReactElement {
  const translate = useTranslate();
  const unforeseen = result.errors.filter(({ row }) => !shown.has(row));
  return (
    <Alert
      severity={result.state === 'done' && unforeseen.length === 0 ? 'success' : 'warning'}
      action={<Onward placeId={placeId} />}
    >
      {translate('import.result', { created: result.created, skipped: result.skipped })}
      {unforeseen.slice(0, 10).map(({ row, field, message }) => (
        <div key={`${row} ${field}`}>{`${translate('import.row')} ${row}: ${message}`}</div>
      ))}
    </Alert>
  );
}

interface Props {
  upload: Omit<Upload, 'choices'>;
  onBusy: (isBusy: boolean) => void;
  onClose: () => void;
}

/** The server reads the file again with each choice, so what is shown is what will be stored. */
export function Review({ upload: given, onBusy, onClose }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const causeOf = useCause();
  const [choices, setChoices] = useState<ImportChoices>({});
  const upload = { ...given, choices };
  const { data: preview, error, isFetching } = usePreview(upload);
  const send = useCommand((_bad: ReadonlySet<number>) => importOrders(upload), {
    failed: 'import.failed',
    changes: ['imports', 'orders'],
  });
  const download = useCommand(() => saveFile(badRowsOf(upload), 'bad-rows.csv'), {
    failed: 'common.export_failed',
  });
  useEffect(() => onBusy(send.isPending), [onBusy, send.isPending]);

  const choose = (more: ImportChoices): void => setChoices((before) => ({ ...before, ...more }));
  const fix = (row: number, cells: Cells): void =>
    setChoices((before) => ({
      ...before,
      fixes: { ...before.fixes, [row]: { ...before.fixes?.[row], ...cells } },
    }));
  const rows = preview?.rows ?? [];
  const bad = new Set(rows.filter(({ errors }) => errors.length > 0).map(({ row }) => row));
  const known = rows.filter((row) => row.known).length;
  const ready = rows.length - bad.size - known;
  const hasAddress = preview?.columns.some(({ field }) => field === 'address_line_1');
  return (
    <Card sx={{ p: 2, display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 1.5 }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Box sx={{ mr: 'auto' }}>
          <Typography variant="h6" component="h2" sx={{ overflowWrap: 'anywhere' }}>
            {given.file.name}
          </Typography>
          <Typography variant="body2" color="textSecondary" role="status">
            {preview && translate('import.summary', { ready, bad: bad.size, known })}
          </Typography>
        </Box>
        {bad.size > 0 && (
          <Button color="secondary" loading={download.isPending} onClick={() => download.mutate()}>
            {translate('import.download_bad')}
          </Button>
        )}
        <Button color="secondary" disabled={send.isPending} onClick={onClose}>
          {translate('import.another_file')}
        </Button>
        <Button
          variant="contained"
          disabled={ready === 0 || isFetching}
          loading={send.isPending}
          onClick={() => send.mutate(bad)}
        >
          {translate('import.send', { smart_count: ready })}
        </Button>
      </Box>
      <LinearProgress
        aria-label={translate('ra.page.loading')}
        sx={{ visibility: isFetching ? 'visible' : 'hidden', my: -1 }}
      />
      {error && <Alert severity="error">{causeOf('import.unreadable', error)}</Alert>}
      {send.isPending && <Progress placeId={given.placeId} />}
      {send.data && <Result result={send.data} shown={send.variables} placeId={given.placeId} />}
      {preview && (
        <>
          <Columns
            columns={preview.columns}
            needsAddress={!hasAddress}
            onChoose={(heading, field) => choose({ mapping: { ...choices.mapping, [heading]: field } })}
          />
          <DateNote dates={preview.dates} onChoose={choose} />
          {preview.untimed && (
            <Alert severity="warning">
              {translate('import.untimed', {
                smart_count: preview.untimed.count,
                time: format.duration(preview.untimed.minutes * 60),
              })}
            </Alert>
          )}
          {hasAddress && (
            <Box
              sx={{
                display: 'grid',
                gap: 2,
                alignItems: 'start',
                gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) 320px' },
              }}
            >
              <Rows rows={rows} zone={preview.dates.time_zone} onFix={fix} />
              <Box
                sx={{ height: 320, borderRadius: 1, overflow: 'hidden', border: 1, borderColor: 'divider' }}
              >
                <Suspense>
                  <PreviewMap preview={preview} />
                </Suspense>
              </Box>
            </Box>
          )}
        </>
      )}
    </Card>
  );
}
