import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { call, callRaw, errorBodyOf } from '../../dataProviders/http.ts';
import type { Company } from '../../domain/entities/company.ts';
import { LARGEST_LOGO } from '../../domain/firm/network.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { LogoButtons } from '../common/inputs/LogoButtons.tsx';
import { Panel } from '../common/layout/Panel.tsx';

const OUTCOME = { failed: 'network.logo_failed', done: 'common.saved', changes: ['companies'] };

async function send(id: number, file: File): Promise<void> {
  // The server would cut the upload short, which a browser reports only as a lost connection.
  if (file.size > LARGEST_LOGO) throw new Error('network.logo_too_large');
  await callRaw(
    'PUT /companies/{id}/logo',
    { params: { id } },
    {
      body: file,
      headers: { 'content-type': 'application/octet-stream' },
    },
  ).catch((error: Error) => {
    throw new Error(errorBodyOf(error).errors?.logo ?? error.message);
  });
}

export function LogoTab(): ReactNode {
  const translate = useTranslate();
  const company = useRecordContext<Company>();
  const id = Number(company?.id);
  const upload = useCommand((file: File) => send(id, file), OUTCOME);
  const remove = useCommand(() => call('DELETE /companies/{id}/logo', { params: { id } }), {
    ...OUTCOME,
    failed: 'common.delete_failed',
  });
  if (!company) return null;

  const buttons = <LogoButtons upload={upload} remove={company.logo_url ? remove : undefined} />;
  return (
    <Panel title={translate('fields.logo_url')} text={translate('network.logo_help')} action={buttons}>
      <Box
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          if (event.dataTransfer.files[0]) upload.mutate(event.dataTransfer.files[0]);
        }}
        sx={{
          height: 220,
          display: 'grid',
          placeItems: 'center',
          border: '1px dashed',
          borderColor: 'divider',
          borderRadius: 1,
          bgcolor: 'background.default',
        }}
      >
        {company.logo_url ? (
          <Box
            component="img"
            src={company.logo_url}
            alt={company.name}
            sx={{ maxHeight: 180, maxWidth: '80%' }}
          />
        ) : (
          <Typography color="textSecondary">{translate('network.no_logo')}</Typography>
        )}
      </Box>
    </Panel>
  );
}
