import { Alert, Box, Button, Card, LinearProgress, Typography } from '@mui/material';
import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react';
import { useTranslate } from 'react-admin';
import { badRowsOf, sendImport, type Upload, useImportPreview } from '../../../dataProviders/imports.ts';
import type { Cells, ImportChoices } from '../../../domain/booking/import.ts';
import { fieldsFor, type ImportField, subjectOf } from '../../../domain/booking/importFile.ts';
import { saveFile } from '../../../resources/common/commands/saveFile.ts';
import { useCause } from '../../../resources/common/commands/useCause.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Columns } from './Columns.tsx';
import { DateNote } from './DateNote.tsx';
import { Progress } from './ImportRuns.tsx';
import { FileNotices, UnreadColumns } from './Notices.tsx';
import { Result } from './Result.tsx';
import { Rows } from './Rows.tsx';

const PreviewMap = lazy(() => import('./PreviewMap.tsx'));

interface Props {
  upload: Omit<Upload, 'choices'>;
  onBusy: (isBusy: boolean) => void;
  onClose: () => void;
}

/** The server reads the file again with each choice, so what is shown is what will be stored. */
export function Review({ upload: given, onBusy, onClose }: Props): ReactElement {
  const translate = useTranslate();
  const causeOf = useCause();
  const [choices, setChoices] = useState<ImportChoices>({});
  const upload = { ...given, choices };
  const { kind, ownerId } = given;
  const isOrders = kind === 'orders';
  const { data: preview, error, isFetching } = useImportPreview(upload);
  const send = useCommand((_bad: ReadonlySet<number>) => sendImport(upload), {
    failed: 'import.failed',
    changes: ['imports', subjectOf(kind), `choices/${subjectOf(kind)}`],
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
  const map = (headings: string[], field: ImportField | null): void =>
    choose({ mapping: { ...choices.mapping, ...Object.fromEntries(headings.map((each) => [each, field])) } });
  const accept = (more: number[]): void => choose({ accepted: [...(choices.accepted ?? []), ...more] });
  const rows = preview?.rows ?? [];
  const bad = new Set(rows.filter(({ errors }) => errors.length > 0).map(({ row }) => row));
  const held = rows.filter((row) => row.held).map(({ row }) => row);
  const [known, skipped] = [rows.filter((row) => row.known).length, rows.filter((row) => row.skipped).length];
  const ready = rows.length - bad.size - known - skipped;
  const summary = [
    translate('import.summary', { ready, bad: bad.size - held.length, known }),
    held.length > 0 && `${translate('import.outcomes.held')}: ${held.length}`,
    skipped > 0 && `${translate('import.outcomes.skipped')}: ${skipped}`,
  ];
  const needsAddress = isOrders && !preview?.columns.some(({ field }) => field === 'address_line_1');
  const hasMap = isOrders || rows.some(({ location }) => location);
  return (
    <Card sx={{ p: 2, display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 1.5 }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Box sx={{ mr: 'auto' }}>
          <Typography variant="h6" component="h2" sx={{ overflowWrap: 'anywhere' }}>
            {given.file.name}
          </Typography>
          <Typography variant="body2" color="textSecondary" role="status">
            {preview && summary.filter(Boolean).join(' · ')}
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
          {translate(isOrders ? 'import.send' : 'import.send_rows', { smart_count: ready })}
        </Button>
      </Box>
      <LinearProgress
        aria-label={translate('ra.page.loading')}
        sx={{ visibility: isFetching ? 'visible' : 'hidden', my: -1 }}
      />
      {error && <Alert severity="error">{causeOf('import.unreadable', error)}</Alert>}
      {send.isPending && isOrders && <Progress placeId={ownerId} />}
      {send.data && <Result result={send.data} shown={send.variables} upload={upload} />}
      {preview && (
        <>
          <Columns
            columns={preview.columns}
            fields={fieldsFor(kind)}
            needsAddress={needsAddress}
            onChoose={(heading, field) => map([heading], field)}
          >
            {held.length > 1 && (
              <Button size="small" variant="outlined" color="warning" onClick={() => accept(held)}>
                {translate('import.accept_all', { count: held.length })}
              </Button>
            )}
          </Columns>
          <UnreadColumns
            preview={preview}
            onKeep={fieldsFor(kind).includes('extra') ? (headings) => map(headings, 'extra') : undefined}
          />
          <FileNotices preview={preview} />
          {(isOrders || preview.dates.example) && <DateNote dates={preview.dates} onChoose={choose} />}
          {!needsAddress && (
            <Box
              sx={{
                display: 'grid',
                gap: 2,
                alignItems: 'start',
                gridTemplateColumns: {
                  xs: 'minmax(0, 1fr)',
                  xl: hasMap ? 'minmax(0, 1fr) 320px' : undefined,
                },
              }}
            >
              <Rows
                kind={kind}
                rows={rows}
                zone={preview.dates.time_zone}
                onFix={fix}
                onAccept={(row) => accept([row])}
              />
              {hasMap && (
                <Box
                  sx={{ height: 320, borderRadius: 1, overflow: 'hidden', border: 1, borderColor: 'divider' }}
                >
                  <Suspense>
                    <PreviewMap preview={preview} />
                  </Suspense>
                </Box>
              )}
            </Box>
          )}
        </>
      )}
    </Card>
  );
}
