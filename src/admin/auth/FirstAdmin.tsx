import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { required, TextInput, useLocaleState } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useNavigate, useSearchParams } from 'react-router';
import { beginSession, LOGIN_PATH } from '../../../dataProviders/authProvider.ts';
import { callSignedOut } from '../../../dataProviders/http.ts';
import { AuthForm } from './AuthForm.tsx';
import { AuthLink } from './AuthLink.tsx';
import { NewPasswordInputs } from './NewPassword.tsx';

export default function FirstAdmin(): ReactElement {
  const navigate = useNavigate();
  const [language, setLanguage] = useLocaleState();
  const token = useSearchParams()[0].get('token') ?? '';
  const submit = async (typed: FieldValues): Promise<void> => {
    const { first_name, last_name, email, password, password_confirmation } = typed;
    const user = { first_name, last_name, email, password, password_confirmation };
    beginSession(await callSignedOut('POST /user_sessions/any/first_admin', { body: { user } }, token));
    // The firm has no language until its first step, so a reload would else turn to English.
    setLanguage(language);
    navigate('/admin', { replace: true });
  };
  return (
    <AuthForm
      title="auth.first_admin"
      action="ra.action.create"
      onSubmit={submit}
      wayOut={<AuthLink to={LOGIN_PATH} label="auth.sign_in" />}
    >
      <Box sx={{ display: 'flex', gap: 1.5 }}>
        <TextInput source="first_name" label="fields.first_name" autoFocus validate={required()} />
        <TextInput source="last_name" label="fields.last_name" validate={required()} />
      </Box>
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
