import { type ReactElement, useRef } from 'react';
import { FieldTitle, InputHelperText, type InputProps, useInput } from 'react-admin';
import { DateField, type DateFieldProps } from './DateField.tsx';

export type DateInputProps = Pick<InputProps, 'source' | 'label' | 'validate' | 'helperText' | 'format'> &
  Pick<DateFieldProps, 'kind' | 'min' | 'autoFocus' | 'sx'>;

/** A `DateField` in a form, which is not sent while the field holds something that cannot be read. */
export function DateInput({
  source,
  label,
  validate = [],
  helperText,
  format,
  ...look
}: DateInputProps): ReactElement {
  const isReadable = useRef(true);
  const mustRead = (): string | undefined => (isReadable.current ? undefined : 'dates.unreadable');
  const { id, field, fieldState, isRequired } = useInput({
    source,
    format,
    validate: [mustRead, validate].flat(),
  });
  return (
    <DateField
      {...look}
      id={id}
      name={field.name}
      inputRef={field.ref}
      disabled={field.disabled}
      value={field.value}
      onChange={field.onChange}
      onType={(canRead) => {
        isReadable.current = canRead;
      }}
      label={<FieldTitle {...{ label, source, isRequired }} />}
      error={fieldState.invalid}
      helperText={
        (helperText !== false || fieldState.invalid) && (
          <InputHelperText error={fieldState.error?.message} helperText={helperText} />
        )
      }
    />
  );
}
