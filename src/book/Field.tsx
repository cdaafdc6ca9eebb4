import { type InputHTMLAttributes, type ReactElement, useId } from 'react';

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  fault?: string;
}

export function Field({ label, fault, ...input }: Props): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-invalid={Boolean(fault)} aria-describedby={fault && `${id}-fault`} {...input} />
      {fault && (
        <small id={`${id}-fault`} role="alert">
          {fault}
        </small>
      )}
    </div>
  );
}

export function Choice({ label, hint, ...input }: Props & { hint?: string }): ReactElement {
  return (
    <label className="choice">
      <input type="radio" {...input} />
      <span>{label}</span>
      {hint && <small>{hint}</small>}
    </label>
  );
}
