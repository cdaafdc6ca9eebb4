import type { ReactElement } from 'react';
import type { PublicBookingInput } from '../../domain/booking/publicBookings.ts';
import { useUi } from '../ui/UiContext.ts';
import { Field } from './Field.tsx';

type Who = 'sender' | 'recipient';

export function PersonPart({ who, faults }: { who: Who; faults: Record<string, string> }): ReactElement {
  const { translate } = useUi();
  const isSender = who === 'sender';
  const named = (name: string, label = name): { name: string; label: string; fault?: string } => ({
    name: `${who}.${name}`,
    label: translate(`book.${label}`),
    fault: faults[`${who}.${name}`],
  });
  return (
    <fieldset className="card">
      <legend>{translate(`book.${who}`)}</legend>
      <Field {...named('name')} required maxLength={255} autoComplete={isSender ? 'name' : 'off'} />
      <Field {...named('phone')} required maxLength={64} type="tel" autoComplete={isSender ? 'tel' : 'off'} />
      {isSender && <Field {...named('email')} required maxLength={255} type="email" autoComplete="email" />}
      <Field {...named('address_line_2', 'flat')} maxLength={100} autoComplete="off" />
      <Field {...named('note')} maxLength={500} autoComplete="off" />
    </fieldset>
  );
}

export function peopleIn(form: FormData): Pick<PublicBookingInput, Who> {
  const text = (name: string): string => String(form.get(name) ?? '').trim();
  const person = (who: Who): PublicBookingInput['recipient'] => ({
    name: text(`${who}.name`),
    phone: text(`${who}.phone`),
    address_line_2: text(`${who}.address_line_2`),
    note: text(`${who}.note`),
  });
  return { sender: { ...person('sender'), email: text('sender.email') }, recipient: person('recipient') };
}
