import { Box } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { required, SelectInput, TextInput, useLocaleState } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useNavigate, useSearchParams } from 'react-router';
import { beginSession, LOGIN_PATH } from '../../../dataProviders/authProvider.ts';
import { callSignedOut } from '../../../dataProviders/http.ts';
import { queryClient } from '../../../dataProviders/queryClient.ts';
import { DISTANCE_UNITS } from '../../../domain/geo/points.ts';
import { usualCurrencyOf } from '../../../domain/money/currencies.ts';
import { chooseLanguage } from '../../../domain/text/languages.ts';
import { CodeInput } from '../../../resources/common/inputs/CodeInput.tsx';
import { AuthForm } from './AuthForm.tsx';
import { AuthLink } from './AuthLink.tsx';
import { NewPasswordInputs } from './NewPassword.tsx';

const UNITS = DISTANCE_UNITS.map((id) => ({ id, name: `resources.settings.choices.${id}` }));

/** A first guess, from the browser's region. */
function likelyUnits(): FieldValues {
  const { region = '' } = new Intl.Locale(navigator.language).maximize();
  return {
    currency: usualCurrencyOf(region) ?? 'EUR',
    distance_unit: ['GB', 'US'].includes(region) ? 'miles' : 'km',
  };
}

/** The language that this page is read in becomes the firm's. */
export default function FirstAdmin(): ReactElement {
  const navigate = useNavigate();
  const [language] = useLocaleState();
  const [likely] = useState(likelyUnits);
  const token = useSearchParams()[0].get('token') ?? '';
  const submit = async ({ currency, distance_unit, ...typed }: FieldValues): Promise<void> => {
    const { first_name, last_name, email, password, password_confirmation } = typed;
    const user = { first_name, last_name, email, password, password_confirmation };
    const firm = { language: chooseLanguage([language]), currency, distance_unit };
    beginSession(await callSignedOut('POST /user_sessions/any/first_admin', { body: { user, firm } }, token));
    queryClient.invalidateQueries({ queryKey: ['config'] });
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
      <CodeInput
        source="currency"
        codes="currency"
        label="settings.currency.label"
        defaultValue={likely.currency}
        validate={required()}
      />
      <SelectInput
        source="distance_unit"
        label="settings.fe_distance_unit.label"
        choices={UNITS}
        defaultValue={likely.distance_unit}
        validate={required()}
      />
    </AuthForm>
  );
}
