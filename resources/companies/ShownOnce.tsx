import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useCommand } from '../common/commands/useCommand.ts';

/** A key or secret that the server will not give again. */
export function ShownOnce({ secret }: { secret: string }): ReactElement {
  const translate = useTranslate();
  const copy = useCommand(() => navigator.clipboard.writeText(secret), {
    done: 'keys.copied',
    failed: 'keys.copy_failed',
  });
  // Browsers offer the clipboard only to pages on HTTPS or on this machine.
  const action = navigator.clipboard && (
    <Button color="inherit" size="small" onClick={() => copy.mutate()}>
      {translate('keys.copy')}
    </Button>
  );
  return (
    <Alert severity="info" action={action} sx={{ maxWidth: 880, overflowWrap: 'anywhere' }}>
      {translate('webhooks.shown_once')} <code style={{ userSelect: 'all' }}>{secret}</code>
    </Alert>
  );
}
