import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';

export function TestMailButton(): ReactElement {
  const translate = useTranslate();
  const send = useCommand(() => call('POST /mail/test'), {
    failed: 'mail.test.failed',
    done: 'mail.test.done',
  });
  return (
    <Button
      variant="outlined"
      loading={send.isPending}
      onClick={() => send.mutate()}
      sx={{ alignSelf: 'start' }}
    >
      {translate('mail.test.send')}
    </Button>
  );
}
