import { Box, TextField } from '@mui/material';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import { FieldTitle, InputHelperText, type InputProps, useInput, useTranslate } from 'react-admin';
import { useWatch } from 'react-hook-form';
import type { AddressBookScope } from '../../../dataProviders/addresses.ts';
import type { Point } from '../../../domain/geo/points.ts';
import { readPoint } from './readPoint.ts';

const PinPicker = lazy(() => import('../../../src/ui/map/PinPicker.tsx'));
const PinSearch = lazy(() => import('../../addresses/PinSearch.tsx'));

interface Props extends InputProps {
  near: Point | undefined;
  /** Adds a search of this address book. */
  searchIn?: AddressBookScope;
  /** Unless given, the address that stands in the same form. */
  sought?: string;
}

/** A pin on a map, or its coordinates typed or pasted. */
export function PointInput({ near, searchIn, sought, ...input }: Props): ReactElement {
  const translate = useTranslate();
  const { field, fieldState, isRequired, id } = useInput(input);
  const [typed, setTyped] = useState<string | null>(null);
  const address: (string | null)[] = useWatch({ name: ['address_line_1', 'postal_code'] });
  const value: Point | null = field.value || null;

  const set = (point: Point | null, text: string | null = null): void => {
    setTyped(text);
    field.onChange(point);
  };
  const error = typed && !value ? 'errors.field.point' : fieldState.error?.message;
  return (
    <Box sx={{ gridColumn: '1 / -1', width: '100%' }}>
      {searchIn && (
        <Box sx={{ minHeight: 49, mb: 1.5 }}>
          <Suspense>
            <PinSearch scope={searchIn} sought={sought ?? address.filter(Boolean).join(', ')} onFound={set} />
          </Suspense>
        </Box>
      )}
      <TextField
        id={id}
        label={<FieldTitle label={input.label} isRequired={isRequired} />}
        value={typed ?? (value ? `${value.lat}, ${value.lng}` : '')}
        onChange={({ target }) => set(readPoint(target.value), target.value)}
        onBlur={field.onBlur}
        error={Boolean(error)}
        helperText={<InputHelperText error={error} helperText={translate('common.point_help')} />}
      />
      <Box
        sx={{ height: 280, mb: 2, borderRadius: 1, overflow: 'hidden', border: 1, borderColor: 'divider' }}
      >
        <Suspense>
          <PinPicker value={value} near={near} onChange={set} />
        </Suspense>
      </Box>
    </Box>
  );
}
