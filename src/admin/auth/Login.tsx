import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import { PasswordInput, required, TextInput, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { Link as RouterLink, useLocation, useNavigate } from 'react-router';
import { signIn } from '../../../dataProviders/authProvider.ts';
import { AuthForm } from './AuthForm.tsx';

export function Login(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const { state } = useLocation();
  const submit = async ({ email, password }: FieldValues): Promise<void> => {
    await signIn(email, password);
    navigate(state?.from ?? '/admin', { replace: true });
  };
  const forgot = (
    <Link component={RouterLink} to="/auth/forgot" variant="body2">
      {translate('auth.forgot')}
    </Link>
  );
  return (
    <AuthForm title="auth.sign_in" action="auth.sign_in" onSubmit={submit} footer={forgot}>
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
