import type { ReactElement } from 'react';
import { PasswordInput, required, TextInput } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useLocation, useNavigate } from 'react-router';
import { signIn } from '../../../dataProviders/authProvider.ts';
import { AuthForm } from './AuthForm.tsx';

export function Login(): ReactElement {
  const navigate = useNavigate();
  const { state } = useLocation();
  const submit = async ({ email, password }: FieldValues): Promise<void> => {
    await signIn(email, password);
    navigate(state?.from ?? '/admin', { replace: true });
  };
  return (
    <AuthForm title="auth.sign_in" action="auth.sign_in" onSubmit={submit}>
      <TextInput
        source="email"
        label="fields.email"
        type="email"
        autoComplete="username"
        autoFocus
        validate={required()}
      />
      <PasswordInput
        source="password"
        label="fields.password"
        autoComplete="current-password"
        validate={required()}
      />
    </AuthForm>
  );
}
