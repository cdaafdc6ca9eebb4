import { Alert, LinearProgress } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';

interface Props<T> {
  query: { data: T | undefined; error: Error | null };
  children: (data: T) => ReactNode;
}

/** Shows what a query found, and until then that it is working or why it failed. */
export function Loaded<T>({ query: { data, error }, children }: Props<T>): ReactNode {
  const translate = useTranslate();
  if (data !== undefined) return children(data);
  if (error) return <Alert severity="error">{translate(error.message, { _: error.message })}</Alert>;
  return <LinearProgress aria-label={translate('ra.page.loading')} />;
}
