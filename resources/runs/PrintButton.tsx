import PrintIcon from '@mui/icons-material/PrintOutlined';
import { Button, Menu, MenuItem } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { API, request } from '../../dataProviders/http.ts';
import { useCommand } from '../common/useCommand.ts';

interface Printout {
  label: string;
  file: string;
  path: string;
  body?: object;
}

async function download({ file, path, body }: Printout): Promise<void> {
  const response = await request(API + path, body && { method: 'POST', body: JSON.stringify(body) });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: `${file}.pdf` }).click();
  URL.revokeObjectURL(href);
}

/** The labels of a run, with its manifest, or those of some orders. */
export function PrintButton({ runId, orderIds }: { runId?: number; orderIds?: number[] }): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { mutate, isPending } = useCommand(download, { failed: 'printing.failed' });
  const printouts = ['4x6', 'a4'].map(
    (paper): Printout => ({
      label: `printing.papers.${paper}`,
      ...(runId
        ? { file: `labels-${runId}`, path: `/runs/${runId}/labels?paper=${paper}` }
        : { file: 'labels', path: '/orders/labels', body: { order_ids: orderIds, paper } }),
    }),
  );
  if (runId)
    printouts.push({
      label: 'printing.manifest',
      file: `manifest-${runId}`,
      path: `/runs/${runId}/manifest`,
    });
  return (
    <>
      <Button
        variant="outlined"
        size="small"
        startIcon={<PrintIcon />}
        loading={isPending}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {translate('printing.print')}
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {printouts.map((printout) => (
          <MenuItem
            key={printout.label}
            onClick={() => {
              setAnchor(null);
              mutate(printout);
            }}
          >
            {translate(printout.label)}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
