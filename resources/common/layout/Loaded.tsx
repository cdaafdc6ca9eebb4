import { Alert, Button, LinearProgress } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useRefresh, useTranslate } from 'react-admin';
import { messageOf } from '../commands/useCause.ts';

/** Stands in for what is being read: that it is working, or why it failed. */
export function NotLoaded({ error }: { error?: Error | null }): ReactElement {
  const translate = useTranslate();
  const refresh = useRefresh();
  if (!error) return <LinearProgress aria-label={translate('ra.page.loading')} />;
  const again = (
    <Button color="inherit" size="small" onClick={refresh}>
      {translate('common.try_again')}
    </Button>
  );
  return (
    <Alert severity="error" action={again}>
      {messageOf(error, translate)}
    </Alert>
  );
}

interface Props<T> {
  query: { data: T | undefined; error: Error | null };
  children: (data: T) => ReactNode;
}

export function Loaded<T>({ query: { data, error }, children }: Props<T>): ReactNode {
  return data === undefined ? <NotLoaded error={error} /> : children(data);
}
