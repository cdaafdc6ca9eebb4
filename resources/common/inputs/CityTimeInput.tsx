import type { ReactElement } from 'react';
import { wallClock } from '../../../domain/time/localTime.ts';
import { DateInput, type DateInputProps } from '../dates/DateInput.tsx';

/** Shows the city's wall clock, not the browser's. What is typed goes with no offset, for the server to read in that city. */
export function CityTimeInput({
  zone,
  ...input
}: DateInputProps & { zone: string | undefined }): ReactElement {
  const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <DateInput
      helperText={zone !== browserZone && zone}
      {...input}
      kind="datetime"
      format={(value) => (value?.endsWith('Z') ? wallClock(value, zone ?? browserZone) : (value ?? ''))}
    />
  );
}
