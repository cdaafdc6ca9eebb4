import { CssBaseline, useTheme } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { AdminContext, type I18nProvider, useLocaleState, useTranslate } from 'react-admin';
import { createBrowserRouter, Navigate, Outlet, RouterProvider } from 'react-router';
import { authProvider } from '../../dataProviders/authProvider.ts';
import { dataProvider } from '../../dataProviders/dataProvider.ts';
import { queryClient } from '../../dataProviders/queryClient.ts';
import type { Language } from '../../domain/text/languages.ts';
import { withLateTexts } from '../../resources/common/layout/lateTexts.ts';
import { themeOptions } from '../ui/theme.ts';
import { fetchConfig, UiContext } from '../ui/UiContext.ts';
import { AuthPages } from './auth/AuthPages.tsx';
import { Console } from './Console.tsx';
import { preferences } from './i18nProvider.ts';
import { Branded, useShownBrand } from './shell/Branded.tsx';
import { NotFound } from './shell/NotFound.tsx';
import { useCurrentPolicy } from './useCurrentPolicy.ts';

type Config = Awaited<ReturnType<typeof fetchConfig>>;

interface Props {
  config: Config;
  i18nProvider: I18nProvider;
}

const THEMES = { lightTheme: themeOptions('light'), darkTheme: themeOptions('dark') };

/** Hands react-admin's language and theme to the parts that know nothing of react-admin. */
function SharedParts({ firstConfig }: { firstConfig: Config }): ReactElement {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const { mode } = useTheme().palette;
  const { data: config } = useQuery({
    queryKey: ['config'],
    queryFn: fetchConfig,
    initialData: firstConfig,
    meta: { tables: ['object_settings'] },
  });
  const isOutdated = config.policy_hash !== firstConfig.policy_hash;
  useCurrentPolicy(isOutdated);
  const map = isOutdated ? firstConfig.map : config.map;
  const brand = useShownBrand(config.brand);
  const ui = useMemo(
    () => ({ config: { ...config, map }, brand, language: language as Language, translate }),
    [config, map, brand, language, translate],
  );
  useEffect(() => {
    document.documentElement.dataset.theme = mode;
  }, [mode]);
  return (
    <UiContext value={ui}>
      <Branded brand={brand}>
        <CssBaseline />
        <Outlet />
      </Branded>
    </UiContext>
  );
}

function createRouter({ config, i18nProvider }: Props): ReturnType<typeof createBrowserRouter> {
  const providers = { authProvider, dataProvider, i18nProvider, queryClient, store: preferences, ...THEMES };
  const element = (
    <AdminContext basename="/admin" {...providers}>
      <SharedParts firstConfig={config} />
    </AdminContext>
  );
  const children = [
    { path: '/', element: <Navigate to="/auth" replace /> },
    { path: '/auth/*', element: <AuthPages /> },
    { path: '/admin/*', element: <Console /> },
    {
      path: '/reports/company/:id/daily-preorders',
      HydrateFallback: () => null,
      lazy: async () => ({
        Component: (await withLateTexts(import('./reports/PreOrdersReport.tsx'))).default,
      }),
    },
    { path: '*', element: <NotFound /> },
  ];
  return createBrowserRouter([{ element, children }]);
}

export function App(props: Props): ReactElement {
  const [router] = useState(() => createRouter(props));
  return <RouterProvider router={router} />;
}
