import type { ReactElement } from 'react';
import { TextInput, type TextInputProps } from 'react-admin';
import { wallClock } from '../../../domain/time/localTime.ts';

/** Shows the city's wall clock, not the browser's. What is typed goes with no offset, for the server to read in that city. */
export function CityTimeInput({
  zone,
  ...input
}: TextInputProps & { zone: string | undefined }): ReactElement {
  const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <TextInput
      helperText={zone !== browserZone && zone}
      {...input}
      type="datetime-local"
      format={(value) => (value?.endsWith('Z') ? wallClock(value, zone ?? browserZone) : (value ?? ''))}
      slotProps={{ inputLabel: { shrink: true } }}
    />
  );
}
