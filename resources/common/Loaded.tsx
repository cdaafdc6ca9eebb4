import { Alert, LinearProgress } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';

/** A query's data once it has come, and until then that it is coming or why it did not. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  const translate = useTranslate();
  const { data, error } = query;
  if (error) return <Alert severity="error">{translate(error.message, { _: error.message })}</Alert>;
  return data === undefined ? <LinearProgress aria-label={translate('ra.page.loading')} /> : children(data);
}
