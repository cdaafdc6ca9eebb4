import type { ReactElement } from 'react';
import { Navigate } from 'react-router';

export function Home(): ReactElement {
  return <Navigate to="/admin/orders" replace />;
}
