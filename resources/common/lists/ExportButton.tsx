import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Button, Menu, MenuItem } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useListContext, useTranslate } from 'react-admin';
import { download } from '../../../dataProviders/download.ts';
import { useCommand } from '../commands/useCommand.ts';

const FORMATS = { csv: 'CSV', xlsx: 'Excel (XLSX)' };

interface Props {
  /** With its query, to which the format is added. */
  path: string;
  /** The file's name, without its ending. */
  name: string;
  disabled?: boolean;
}

export function ExportMenu({ path, name, disabled }: Props): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { mutate, isPending } = useCommand(
    (format: string) => download(`${path}&format=${format}`, `${name}.${format}`),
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
        disabled={disabled}
        loading={isPending}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        {translate('ra.action.export')}
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {Object.entries(FORMATS).map(([format, label]) => (
          <MenuItem key={format} onClick={() => save(format)}>
            {label}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

export function exportPath(resource: string, filter: object, sort: { field: string; order: string }): string {
  const query = { filter: JSON.stringify(filter), sort: JSON.stringify([sort.field, sort.order]) };
  return `/${resource}/export?${new URLSearchParams(query)}`;
}

/** Saves all that the surrounding list matches, not only its page. `path` is for a list with an export of its own. */
export function ExportButton({ path }: { path?: string }): ReactElement {
  const { resource, filter, filterValues, sort, total } = useListContext();
  return (
    <ExportMenu
      path={path ?? exportPath(resource, { ...filterValues, ...filter }, sort)}
      name={resource}
      disabled={!total}
    />
  );
}
