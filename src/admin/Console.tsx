import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactElement, useState } from 'react';
import { AdminUI, CustomRoutes, Resource } from 'react-admin';
import { Navigate, Route, useLocation } from 'react-router';
import { amMerchant, LOGIN_PATH, mayI, refreshAccount } from '../../dataProviders/authProvider.ts';
import { storedSession } from '../../dataProviders/session.ts';
import { withLateTexts } from '../../resources/common/layout/lateTexts.ts';
import { RESOURCES } from '../../resources/index.ts';
import { PAGES } from './pages.ts';
import { AccessDenied, NotFound } from './shell/NotFound.tsx';
import { Shell } from './shell/Shell.tsx';
import { useTelemetry } from './telemetry/useTelemetry.ts';

const Home = lazy(async () => ({ default: (await import('./Home.tsx')).Home }));
const MerchantHome = lazy(() => withLateTexts(import('./home/MerchantHome.tsx')));

function SignedIn(): ReactElement {
  const me = useQuery({ queryKey: ['me'], queryFn: refreshAccount, meta: { tables: ['users'] } });
  useTelemetry();
  if (me.data?.user_role_cd === 0) return <Navigate to={LOGIN_PATH} replace />;
  return (
    <AdminUI
      layout={Shell}
      dashboard={amMerchant() ? MerchantHome : Home}
      catchAll={NotFound}
      accessDenied={AccessDenied}
      loginPage={false}
      disableTelemetry
    >
      {RESOURCES.map((resource) => (
        <Resource key={resource.name} {...resource} />
      ))}
      <CustomRoutes>
        {PAGES.map(({ path, needs, Component }) => (
          <Route key={path} path={path} element={mayI(...needs) ? <Component /> : <AccessDenied />} />
        ))}
      </CustomRoutes>
    </AdminUI>
  );
}

/** Everything under `/admin`. A session that ends later is the shell's business, which says so before it leaves. */
export function Console(): ReactElement {
  const { pathname, search } = useLocation();
  const [isSignedIn] = useState(() => Boolean(storedSession()?.user_role_cd));
  return isSignedIn ? <SignedIn /> : <Navigate to={LOGIN_PATH} state={{ from: pathname + search }} replace />;
}
