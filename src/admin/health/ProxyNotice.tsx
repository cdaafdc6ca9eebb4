import { Alert, AlertTitle } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Health } from '../../../domain/platform/health.ts';

export function ProxyNotice({ untrusted_proxy }: Pick<Health, 'untrusted_proxy'>): ReactElement | null {
  const translate = useTranslate();
  if (!untrusted_proxy) return null;
  const { cause, address, setting } = untrusted_proxy;
  return (
    <Alert severity="warning" sx={{ maxWidth: 880, overflowWrap: 'anywhere', '& p': { mb: 0 } }}>
      <AlertTitle>{translate('health.proxy.title')}</AlertTitle>
      {translate(`health.proxy.${cause}`, { address })} {translate('health.proxy.effect')}
      <p>
        {translate(`health.proxy.${cause}_remedy`)} <code>{setting}</code>
      </p>
    </Alert>
  );
}
