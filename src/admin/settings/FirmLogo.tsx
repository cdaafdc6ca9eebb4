import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { call, callRaw } from '../../../dataProviders/http.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { LogoButtons } from '../../../resources/common/inputs/LogoButtons.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { shrinkPicture } from '../../ui/shrinkPicture.ts';
import { useObjectUrl } from '../../ui/useObjectUrl.ts';

const OUTCOME = { failed: 'network.logo_failed', done: 'common.saved', changes: ['firm_logo', 'config'] };

/** Sharp enough to print, and small enough for every invoice to carry. */
const forPrint = (file: File): Promise<Blob> =>
  shrinkPicture(file, { longestSide: 600, quality: 0.95 }).catch(() =>
    Promise.reject(new Error('errors.field.image')),
  );

export function FirmLogo(): ReactElement {
  const translate = useTranslate();
  const { data: logo } = useQuery({
    queryKey: ['firm_logo'],
    queryFn: async () => (await callRaw('GET /firm/logo', {})).blob(),
  });
  const url = useObjectUrl(logo?.size ? logo : undefined);
  const upload = useCommand(
    async (file: File) => callRaw('PUT /firm/logo', {}, { body: await forPrint(file) }),
    OUTCOME,
  );
  const remove = useCommand(() => call('DELETE /firm/logo'), { ...OUTCOME, failed: 'common.delete_failed' });
  const buttons = mayI('firm_settings', 'edit') && (
    <LogoButtons upload={upload} remove={url ? remove : undefined} />
  );
  return (
    <Panel title={translate('fields.logo_url')} text={translate('billing.logo_help')} action={buttons}>
      {url && (
        <Box
          component="img"
          src={url}
          alt={translate('fields.logo_url')}
          sx={{ maxHeight: 72, maxWidth: 240 }}
        />
      )}
    </Panel>
  );
}
