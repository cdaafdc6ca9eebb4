import type { ReactElement } from 'react';
import { required, TextInput } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useNavigate, useSearchParams } from 'react-router';
import { beginSession } from '../../../dataProviders/authProvider.ts';
import { callSignedOut } from '../../../dataProviders/http.ts';
import { AuthForm } from './AuthForm.tsx';
import { NewPasswordInputs } from './NewPassword.tsx';

export function FirstAdmin(): ReactElement {
  const navigate = useNavigate();
  const token = useSearchParams()[0].get('token') ?? '';
  const submit = async (user: FieldValues): Promise<void> => {
    beginSession(await callSignedOut('POST', '/user_sessions/any/first_admin', { user }, token));
    navigate('/admin', { replace: true });
  };
  return (
    <AuthForm title="auth.first_admin" action="ra.action.create" onSubmit={submit}>
      <TextInput source="first_name" label="fields.first_name" autoFocus validate={required()} />
      <TextInput source="last_name" label="fields.last_name" validate={required()} />
      <TextInput
        source="email"
        label="fields.email"
        type="email"
        autoComplete="username"
        validate={required()}
      />
      <NewPasswordInputs />
    </AuthForm>
  );
}
