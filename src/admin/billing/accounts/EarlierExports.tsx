import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call, callRaw } from '../../../../dataProviders/http.ts';
import type { AccountsExport, ExportFile } from '../../../../domain/billing/accountsExports.ts';
import { CommandDialog } from '../../../../resources/common/commands/CommandDialog.tsx';
import { DialogButton } from '../../../../resources/common/commands/DialogButton.tsx';
import { saveFile } from '../../../../resources/common/commands/saveFile.ts';
import { useCommand } from '../../../../resources/common/commands/useCommand.ts';
import { joined } from '../../../../resources/orders/wordsOf.ts';
import { Section } from '../../../../resources/reports/figures.tsx';
import { useFormat } from '../../../ui/format.ts';

export const EXPORTS = 'accounts_exports';
export const FORMAT_NAMES = { xero: 'Xero', quickbooks: 'QuickBooks' };

export const download = (id: number, { name }: ExportFile, index: number): Promise<void> =>
  saveFile(callRaw('GET /accounts_exports/{id}/file', { params: { id }, query: { part: index + 1 } }), name);

function FileRow({ id, file, index }: { id: number; file: ExportFile; index: number }): ReactElement {
  const translate = useTranslate();
  const { name, holds, count, first_number, last_number } = file;
  const save = useCommand(() => download(id, file, index), { failed: 'common.export_failed' });
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '2px 12px' }}>
      <Button size="small" variant="outlined" loading={save.isPending} onClick={() => save.mutate()}>
        {name}
      </Button>
      <Typography variant="body2" color="textSecondary">
        {joined([
          translate(`accounts.holds.${holds}`, { smart_count: count }),
          [...new Set([first_number, last_number])].join(' – '),
        ])}
      </Typography>
    </Box>
  );
}

function ExportRow({
  made: { id, format, files, created_at, exporter_name },
}: {
  made: AccountsExport;
}): ReactElement {
  const [translate, { dateTime }] = [useTranslate(), useFormat()];
  const unmarking = (onClose: () => void): ReactElement => (
    <CommandDialog
      title="accounts.unmark"
      action="accounts.unmark"
      failed="common.update_failed"
      changes={[EXPORTS]}
      command={() => call('DELETE /accounts_exports/{id}', { params: { id } })}
      onClose={onClose}
    >
      {translate('accounts.unmark_help')}
    </CommandDialog>
  );
  return (
    <Box sx={{ px: 2, pt: 1, pb: 1.5, display: 'grid', gap: 1, borderTop: 1, borderColor: 'divider' }}>
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          justifyContent: 'space-between',
          gap: 1,
          '& button': { flex: 'none' },
        }}
      >
        <Typography>{joined([FORMAT_NAMES[format], dateTime(created_at), exporter_name])}</Typography>
        <DialogButton label="accounts.unmark" dialog={unmarking} />
      </Box>
      {files.map((file, index) => (
        <FileRow key={file.name} id={id} file={file} index={index} />
      ))}
    </Box>
  );
}

export function EarlierExports({ exports }: { exports: readonly AccountsExport[] }): ReactElement {
  return (
    <Section title={useTranslate()('accounts.earlier')}>
      {exports.map((made) => (
        <ExportRow key={made.id} made={made} />
      ))}
    </Section>
  );
}
