import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Button, Menu, MenuItem } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useListContext, useTranslate } from 'react-admin';
import { download } from '../../dataProviders/download.ts';
import { useCommand } from './useCommand.ts';

const FORMATS = { csv: 'CSV', xlsx: 'Excel (XLSX)' };

/** Saves all that the surrounding list matches, not only its page. `path` is for a list with an export of its own. */
export function ExportButton({ path }: { path?: string }): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { resource, filter, filterValues, sort, total } = useListContext();
  const query = new URLSearchParams({
    filter: JSON.stringify({ ...filterValues, ...filter }),
    sort: JSON.stringify([sort.field, sort.order]),
  });
  const { mutate, isPending } = useCommand(
    (format: string) =>
      download(`${path ?? `/${resource}/export?${query}`}&format=${format}`, `${resource}.${format}`),
    { failed: 'common.export_failed' },
  );
  const save = (format: string): void => {
    setAnchor(null);
    mutate(format);
  };
  return (
    <>
      <Button
        size="small"
        color="secondary"
        startIcon={<DownloadIcon />}
        disabled={!total}
        loading={isPending}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        {translate('ra.action.export')}
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {Object.entries(FORMATS).map(([format, name]) => (
          <MenuItem key={format} onClick={() => save(format)}>
            {name}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
