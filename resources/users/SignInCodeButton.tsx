import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { PhoneReachNotice } from './PhoneReachNotice.tsx';
import { SignInCodeView } from './SignInCodeView.tsx';

export function SignInCodeButton({ driverId }: { driverId: number }): ReactElement {
  const translate = useTranslate();
  const {
    data: code,
    mutate,
    reset,
    isPending,
  } = useCommand(() => call('POST /users/{id}/sign_in_code', { params: { id: driverId } }), {
    failed: 'resources.users.update_failed',
  });
  return (
    <>
      <Button variant="outlined" loading={isPending} onClick={() => mutate()}>
        {translate('people.sign_in_code')}
      </Button>
      {code && (
        <Dialog open onClose={reset} maxWidth="xs">
          <DialogTitle>{translate('people.sign_in_code')}</DialogTitle>
          <DialogContent>
            <Typography>{translate('people.sign_in_code_help')}</Typography>
            <SignInCodeView code={code} />
            <PhoneReachNotice onlyIfNot />
          </DialogContent>
          <DialogActions>
            <Button color="secondary" onClick={reset}>
              {translate('ra.action.close')}
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
