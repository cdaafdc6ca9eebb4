import { lazy, type ReactElement, Suspense } from 'react';
import { Navigate, Route, Routes } from 'react-router';
import { LOGIN_PATH } from '../../../dataProviders/authProvider.ts';
import { storedSession } from '../../../dataProviders/session.ts';
import { NotFound } from '../shell/NotFound.tsx';
import { ForgotPassword } from './ForgotPassword.tsx';
import { Login } from './Login.tsx';
import { NewPassword } from './NewPassword.tsx';

const FirstAdmin = lazy(() => import('./FirstAdmin.tsx'));

export function AuthPages(): ReactElement {
  return (
    <Routes>
      <Route index element={<Navigate to={storedSession() ? '/admin' : LOGIN_PATH} replace />} />
      <Route path="login" element={<Login />} />
      <Route path="forgot" element={<ForgotPassword />} />
      <Route path="new-password" element={<NewPassword />} />
      <Route
        path="setup"
        element={
          <Suspense>
            <FirstAdmin />
          </Suspense>
        }
      />
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
