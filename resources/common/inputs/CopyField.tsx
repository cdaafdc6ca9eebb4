import { Button, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useCommand } from '../commands/useCommand.ts';

/** Text to take elsewhere. Browsers offer the clipboard only to pages on HTTPS or on this machine. */
export function CopyField({ label, value }: { label: string; value: string }): ReactElement {
  const translate = useTranslate();
  const copy = useCommand(() => navigator.clipboard.writeText(value), {
    done: 'keys.copied',
    failed: 'keys.copy_failed',
  });
  const endAdornment = navigator.clipboard && (
    <Button size="small" onClick={() => copy.mutate()} sx={{ flex: 'none' }}>
      {translate('keys.copy')}
    </Button>
  );
  return (
    <TextField
      label={translate(label)}
      value={value}
      margin="none"
      onFocus={({ target }) => target.select()}
      slotProps={{ input: { readOnly: true, endAdornment }, htmlInput: { sx: { textOverflow: 'ellipsis' } } }}
    />
  );
}
