import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { PasswordInput, TextInput, useTranslate } from 'react-admin';
import type { ShopKind } from '../../domain/booking/shops.ts';

/** A text whose lines are steps to take in the shop's own admin. */
export function Steps({ text }: { text: string }): ReactElement {
  return (
    <Typography
      component="ol"
      variant="body2"
      sx={{ m: 0, pl: 2.5, overflowWrap: 'anywhere', '& li + li': { mt: 0.5 } }}
    >
      {useTranslate()(text)
        .split('\n')
        .map((step) => (
          <li key={step}>{step}</li>
        ))}
    </Typography>
  );
}

/** Where a shop's keys are found, and the boxes for them. */
export function KeyInputs({ kind, isStored }: { kind: ShopKind; isStored?: boolean }): ReactElement {
  return (
    <>
      <Steps text={`shops.${kind}.key_steps`} />
      <div>
        <TextInput
          source="url"
          label="shops.address"
          helperText={`shops.${kind}.address_help`}
          autoComplete="off"
        />
        <TextInput
          source="api_key"
          label={`shops.${kind}.api_key`}
          helperText={kind === 'shopify' ? 'shops.shopify.api_key_help' : undefined}
          autoComplete="off"
        />
        <PasswordInput
          source="api_secret"
          label={`shops.${kind}.api_secret`}
          helperText={isStored && 'shops.secret_kept'}
          autoComplete="new-password"
        />
      </div>
    </>
  );
}
