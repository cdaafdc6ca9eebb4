import type { ReactElement } from 'react';
import { PasswordInput, required, TextInput } from 'react-admin';

export function EmailInput(): ReactElement {
  return (
    <TextInput
      source="email"
      label="fields.email"
      type="email"
      autoComplete="username"
      autoFocus
      validate={required()}
    />
  );
}

export function CurrentPasswordInput(): ReactElement {
  return (
    <PasswordInput
      source="current_password"
      label="profile.current_password"
      autoComplete="current-password"
      autoFocus
      validate={required()}
    />
  );
}

export function TwoStepCodeInput(): ReactElement {
  return (
    <TextInput
      source="code"
      label="two_step.code"
      helperText="two_step.code_help"
      autoComplete="one-time-code"
      autoFocus
      slotProps={{ htmlInput: { inputMode: 'numeric' } }}
      validate={required()}
    />
  );
}
