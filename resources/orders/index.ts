import type { ResourceProps } from 'react-admin';
import { orderPages } from './pages.tsx';

export const orders: ResourceProps = { name: 'orders', recordRepresentation: 'number', ...orderPages };
