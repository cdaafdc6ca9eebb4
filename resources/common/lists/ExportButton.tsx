import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Button, Menu, MenuItem } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useListContext, useTranslate } from 'react-admin';
import { request } from '../../../dataProviders/http.ts';
import { API } from '../../../domain/api/calls.ts';
import { saveFile } from '../commands/saveFile.ts';
import { useCommand } from '../commands/useCommand.ts';

const FORMATS = { csv: 'CSV', xlsx: 'Excel (XLSX)' };

type Format = keyof typeof FORMATS;
type Export = (format: Format) => Promise<Response>;

interface Props {
  file: Export;
  /** The file's name, without its ending. */
  name: string;
  disabled?: boolean;
}

export function ExportMenu({ file, name, disabled }: Props): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { mutate, isPending } = useCommand((format: Format) => saveFile(file(format), `${name}.${format}`), {
    failed: 'common.export_failed',
  });
  const save = (format: Format): void => {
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
          <MenuItem key={format} onClick={() => save(format as Format)}>
            {label}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

/** The export of any entity's list. */
export function listExport(resource: string, filter: object, sort: { field: string; order: string }): Export {
  const query = { filter: JSON.stringify(filter), sort: JSON.stringify([sort.field, sort.order]) };
  return (format) => request(`${API}/${resource}/export?${new URLSearchParams({ ...query, format })}`);
}

/** Saves all that the surrounding list matches, not only its page. `file` is for a list with an export of its own. */
export function ExportButton({ file }: { file?: Export }): ReactElement {
  const { resource, filter, filterValues, sort, total } = useListContext();
  return (
    <ExportMenu
      file={file ?? listExport(resource, { ...filterValues, ...filter }, sort)}
      name={resource}
      disabled={!total}
    />
  );
}
