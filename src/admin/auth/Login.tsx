import { type ReactElement, useState } from 'react';
import { PasswordInput, required } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useLocation, useNavigate } from 'react-router';
import { signIn } from '../../../dataProviders/authProvider.ts';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import { AuthForm } from './AuthForm.tsx';
import { AuthLink } from './AuthLink.tsx';
import { EmailInput, TwoStepCodeInput } from './inputs.tsx';

export function Login(): ReactElement {
  const navigate = useNavigate();
  const { state } = useLocation();
  const [needsCode, setNeedsCode] = useState(false);
  async function submit({ email, password, code }: FieldValues): Promise<void> {
    try {
      await signIn(email, password, code);
      navigate(state?.from ?? '/admin', { replace: true });
    } catch (error) {
      if (errorBodyOf(error).code !== 'two_step_needed') throw error;
      setNeedsCode(true);
    }
  }
  return (
    <AuthForm
      title="auth.sign_in"
      action="auth.sign_in"
      failed="auth.sign_in_failed"
      onSubmit={submit}
      footer={<AuthLink to="/auth/forgot" label="auth.forgot" />}
    >
      <EmailInput />
      <PasswordInput
        source="password"
        label="fields.password"
        autoComplete="current-password"
        validate={required()}
      />
      {needsCode && <TwoStepCodeInput />}
    </AuthForm>
  );
}
