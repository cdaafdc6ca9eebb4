import type { ReactElement } from 'react';
import { PasswordInput, required } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useNavigate, useSearchParams } from 'react-router';
import { LOGIN_PATH } from '../../../dataProviders/authProvider.ts';
import { callSignedOut } from '../../../dataProviders/http.ts';
import { AuthForm } from './AuthForm.tsx';
import { AuthLink } from './AuthLink.tsx';

export function NewPasswordInputs(): ReactElement {
  return (
    <>
      <PasswordInput
        source="password"
        label="fields.password"
        autoComplete="new-password"
        validate={required()}
      />
      <PasswordInput
        source="password_confirmation"
        label="fields.password_confirmation"
        autoComplete="new-password"
        validate={required()}
      />
    </>
  );
}

export function NewPassword(): ReactElement {
  const navigate = useNavigate();
  const token = useSearchParams()[0].get('token') ?? '';
  const submit = async ({ password, password_confirmation }: FieldValues): Promise<void> => {
    await callSignedOut(
      'PUT /user_sessions/any/password_reset',
      { body: { password_reset: { password, password_confirmation } } },
      token,
    );
    navigate(LOGIN_PATH, { replace: true });
  };
  return (
    <AuthForm
      title="auth.new_password"
      action="ra.action.save"
      onSubmit={submit}
      wayOut={<AuthLink to="/auth/forgot" label="auth.new_link" />}
    >
      <NewPasswordInputs />
    </AuthForm>
  );
}
