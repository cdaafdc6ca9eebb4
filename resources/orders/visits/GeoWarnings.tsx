import { Alert, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useFormContext } from 'react-hook-form';
import type { GeoWarning } from '../../../domain/orders/addresses.ts';
import { usePlacement } from './usePlacement.ts';

/** `isFinal` is for the last look before saving, when an address that has no pin will be stored without one. */
export function GeoWarnings({ name, isFinal }: { name: string; isFinal?: boolean }): ReactNode {
  const translate = useTranslate();
  const { setValue } = useFormContext();
  const { warnings, postal_code } = usePlacement(name);
  if (warnings.length === 0) return null;
  const takePostcode = postal_code && !isFinal && (
    <Button
      color="inherit"
      size="small"
      onClick={() => setValue(`${name}.postal_code`, postal_code, { shouldValidate: true })}
    >
      {translate('orders.geo.use_postcode', { postal_code })}
    </Button>
  );
  const wordsFor = (warning: GeoWarning): string =>
    isFinal && warning === 'address_not_found' ? 'orders.geo.unresolved' : `orders.geo.${warning}`;
  return (
    <Alert
      severity="warning"
      role="status"
      sx={{ py: 0, my: 0.5 }}
      action={warnings.some((each) => each.startsWith('postcode')) && takePostcode}
    >
      {warnings.map((warning) => (
        <div key={warning}>{translate(wordsFor(warning), { postal_code })}</div>
      ))}
    </Alert>
  );
}
