import { Alert } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { LOGIN_PATH } from '../../../dataProviders/authProvider.ts';
import { callSignedOut } from '../../../dataProviders/http.ts';
import { AuthForm } from './AuthForm.tsx';
import { AuthLink } from './AuthLink.tsx';
import { EmailInput } from './inputs.tsx';

export function ForgotPassword(): ReactElement {
  const translate = useTranslate();
  const [reply, setReply] = useState<{ mail_is_set_up: boolean }>();
  const submit = async ({ email }: FieldValues): Promise<void> =>
    setReply(
      await callSignedOut('POST /user_sessions/any/password_recovery', {
        body: { password_recovery: { email } },
      }),
    );
  const footer = (
    <>
      {reply && (
        <Alert severity={reply.mail_is_set_up ? 'success' : 'info'}>
          {translate(reply.mail_is_set_up ? 'auth.link_sent' : 'auth.ask_admin')}
        </Alert>
      )}
      <AuthLink to={LOGIN_PATH} label="auth.back" />
    </>
  );
  return (
    <AuthForm title="auth.forgot" action="auth.send_link" onSubmit={submit} footer={footer}>
      <EmailInput />
    </AuthForm>
  );
}
