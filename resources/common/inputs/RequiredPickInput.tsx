import { Link } from '@mui/material';
import { type ComponentProps, type ReactElement, useEffect } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { PickInput } from './PickInput.tsx';

/** A reference that must be given. The only choice is made for the user, and with none there is a link to make one. */
export function RequiredPickInput(input: ComponentProps<typeof PickInput>): ReactElement {
  const { source, target, filter } = input;
  const translate = useTranslate();
  const { setValue } = useFormContext();
  // A field that the user emptied holds null.
  const isUnset = useWatch({ name: source }) === undefined;
  const { data, total } = useGetList(`choices/${target}`, { pagination: { page: 1, perPage: 1 }, filter });
  const only = total === 1 ? data?.[0]?.id : undefined;
  useEffect(() => {
    // On the next turn, as a form that has just mounted resets itself after its inputs' effects.
    const timer = setTimeout(() => only && isUnset && setValue(source, only));
    return () => clearTimeout(timer);
  }, [only, source, isUnset, setValue]);

  const makeOne = total === 0 && mayI(target, 'create') && (
    <Link component={RouterLink} to={`/admin/${target}/create`}>
      {translate('common.none_to_choose')}
    </Link>
  );
  return <PickInput {...input} helperText={makeOne || input.helperText} />;
}
