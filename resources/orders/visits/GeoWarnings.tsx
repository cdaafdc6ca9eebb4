import { Alert, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useFormContext } from 'react-hook-form';
import type { GeoWarning } from '../../../domain/orders/placement.ts';
import { usePlacement } from './usePlacement.ts';

/** `isFinal` is for the last look before saving, when an address that has no pin will be stored without one. */
export function GeoWarnings({ name, isFinal }: { name: string; isFinal?: boolean }): ReactNode {
  const translate = useTranslate();
  const { setValue } = useFormContext();
  const { warnings, postal_code, can_ask, ask, isAsking } = usePlacement(name, isFinal);
  if (warnings.length === 0) return null;
  const takePostcode = postal_code && warnings.some((each) => each.startsWith('postcode')) && (
    <Button
      color="inherit"
      size="small"
      onClick={() => setValue(`${name}.postal_code`, postal_code, { shouldValidate: true })}
    >
      {translate('orders.geo.use_postcode', { postal_code })}
    </Button>
  );
  const lookUp = can_ask && (
    <Button color="inherit" size="small" loading={isAsking} onClick={ask}>
      {translate('addresses.look_up')}
    </Button>
  );
  const shown = (warning: GeoWarning): GeoWarning =>
    isFinal && warning === 'address_not_found' ? 'coordinates_unresolved' : warning;
  return (
    <Alert
      severity="warning"
      role="status"
      sx={{ py: 0, my: 0.5, '& button': { whiteSpace: 'nowrap' } }}
      action={!isFinal && (takePostcode || lookUp)}
    >
      {warnings.map((warning) => (
        <div key={warning}>{translate(`orders.geo.${shown(warning)}`, { postal_code })}</div>
      ))}
      {can_ask && (
        <small>{`${translate('settings.groups.geocoder')}: ${translate('addresses.sources.geocoder')}`}</small>
      )}
    </Alert>
  );
}
