import PrintIcon from '@mui/icons-material/PrintOutlined';
import { Button, Menu, MenuItem } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { callRaw } from '../../dataProviders/http.ts';
import { saveFile } from '../common/commands/saveFile.ts';
import { useCommand } from '../common/commands/useCommand.ts';

interface Printout {
  label: string;
  file: string;
  make: () => Promise<Response>;
}

const print = ({ file, make }: Printout): Promise<void> => saveFile(make(), `${file}.pdf`);

/** The labels of a run, with its manifest, or those of some orders. */
export function PrintButton({ runId, orderIds = [] }: { runId?: number; orderIds?: number[] }): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { mutate, isPending } = useCommand(print, { failed: 'printing.failed' });
  const printouts = (['4x6', 'a4'] as const).map(
    (paper): Printout => ({
      label: `printing.papers.${paper}`,
      ...(runId
        ? {
            file: `labels-${runId}`,
            make: () => callRaw('GET /runs/{id}/labels', { params: { id: runId }, query: { paper } }),
          }
        : {
            file: 'labels',
            make: () => callRaw('POST /orders/labels', { body: { order_ids: orderIds, paper } }),
          }),
    }),
  );
  if (runId)
    printouts.push({
      label: 'printing.manifest',
      file: `manifest-${runId}`,
      make: () => callRaw('GET /runs/{id}/manifest', { params: { id: runId } }),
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
