import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { SignInCode } from '../../domain/field/driverDay.ts';
import { QrCode } from '../common/layout/QrCode.tsx';

export function SignInCodeView({ code }: { code: SignInCode }): ReactElement {
  const translate = useTranslate();
  return (
    <QrCode svg={code.svg} alt={translate('people.sign_in_code')}>
      <Typography component="code" sx={{ font: '700 28px monospace', letterSpacing: 2, userSelect: 'all' }}>
        {code.short_code}
      </Typography>
      <Typography variant="caption" component="code" sx={{ overflowWrap: 'anywhere', userSelect: 'all' }}>
        {code.url}
      </Typography>
    </QrCode>
  );
}
