import { createTheme, ThemeProvider, useTheme } from '@mui/material';
import { type ReactElement, type ReactNode, useEffect, useMemo } from 'react';
import { useLocation } from 'react-router';
import { amMerchant } from '../../../dataProviders/authProvider.ts';
import type { Brand } from '../../../domain/firm/brand.ts';
import ownLogo from '../../ui/logo.svg';
import { themeOptions } from '../../ui/theme.ts';

/** Merchants see the firm's brand, and so does whoever has yet to sign in. The firm's own staff see ours. */
export function useShownBrand(brand: Brand): Brand | undefined {
  return useLocation().pathname.startsWith('/auth') || amMerchant() ? brand : undefined;
}

/** Gives the page the brand's colour and icon. */
export function Branded({ brand, children }: { brand?: Brand; children: ReactNode }): ReactElement {
  const plain = useTheme();
  const { colour, logo_url } = brand ?? {};
  const theme = useMemo(
    () => (colour ? createTheme(themeOptions(plain.palette.mode, colour)) : plain),
    [plain, colour],
  );
  useEffect(() => {
    document.documentElement.style.setProperty('--accent', theme.palette.primary.main);
    document.querySelector('link[rel=icon]')?.setAttribute('href', logo_url ?? ownLogo);
  }, [theme, logo_url]);
  return <ThemeProvider theme={theme}>{children}</ThemeProvider>;
}
