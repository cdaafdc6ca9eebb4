import type { ReactNode } from 'react';
import { BooleanInput, useTranslate } from 'react-admin';

/** A form's `email`, where there is an address to send to. */
export function EmailSwitch({ address }: { address: string | null }): ReactNode {
  const label = useTranslate()('statements.email_to', { address });
  return address && <BooleanInput source="email" label={<span>{label}</span>} helperText={false} />;
}
