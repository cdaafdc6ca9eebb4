import { type ComponentProps, type ReactElement, useEffect } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { PickInput } from './PickInput.tsx';
import { useChoices } from './useChoices.tsx';

/** A reference that must be given. The only choice is made for the user, and with none there is a link to make one. */
export function RequiredPickInput(input: ComponentProps<typeof PickInput>): ReactElement {
  const { source, target, filter } = input;
  const { setValue } = useFormContext();
  // A field that the user emptied holds null.
  const isUnset = useWatch({ name: source }) === undefined;
  const { only, makeOne } = useChoices(target, filter);
  useEffect(() => {
    // On the next turn, as a form that has just mounted resets itself after its inputs' effects.
    const timer = setTimeout(() => only && isUnset && setValue(source, only));
    return () => clearTimeout(timer);
  }, [only, source, isUnset, setValue]);

  return <PickInput {...input} helperText={makeOne || input.helperText} />;
}
