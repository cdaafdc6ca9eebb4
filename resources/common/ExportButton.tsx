import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useListContext, useTranslate } from 'react-admin';
import { API, request } from '../../dataProviders/http.ts';
import { saveFile } from './saveFile.ts';
import { useCommand } from './useCommand.ts';

async function download(resource: string, query: Record<string, string>): Promise<void> {
  const response = await request(`${API}/${resource}/export?${new URLSearchParams(query)}`);
  await saveFile(response, `${resource}.csv`);
}

/** Saves all that the surrounding list matches, not only its page, as the server's CSV. */
export function ExportButton(): ReactElement {
  const translate = useTranslate();
  const { resource, filter, filterValues, sort, total } = useListContext();
  const query = {
    filter: JSON.stringify({ ...filterValues, ...filter }),
    sort: JSON.stringify([sort.field, sort.order]),
  };
  const { mutate, isPending } = useCommand(() => download(resource, query), {
    failed: 'common.export_failed',
  });
  return (
    <Button
      size="small"
      color="secondary"
      startIcon={<DownloadIcon />}
      disabled={!total}
      loading={isPending}
      onClick={() => mutate()}
    >
      {translate('ra.action.export')}
    </Button>
  );
}
