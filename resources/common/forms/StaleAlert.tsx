import { Alert, AlertTitle, Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import type { Entity } from '../../../domain/entities/entity.ts';
import type { Changes, HistoryEntry } from '../../../domain/platform/history.ts';
import { ChangeList } from '../history/ChangeList.tsx';
import { useHistoryPath } from '../history/useHistoryPath.ts';

interface Props {
  /** With none, the changes are the firm's own settings. */
  entity?: Entity;
  changes: Changes;
  onDiscard: () => void;
}

/** What someone else saved while this form was being edited. */
export function StaleAlert({ entity, changes, onDiscard }: Props): ReactElement {
  const translate = useTranslate();
  const log = useGetList<HistoryEntry>(useHistoryPath(entity), {
    pagination: { page: 1, perPage: 1 },
  });
  const who = log.data?.[0]?.actor_name;
  return (
    <Alert severity="warning" square>
      <AlertTitle>
        {translate('errors.stale')}
        {who && ` (${who})`}
      </AlertTitle>
      <ChangeList entity={entity} changes={changes} />
      <Box sx={{ mt: 1 }}>{translate('common.stale_help')}</Box>
      <Button size="small" color="inherit" variant="outlined" onClick={onDiscard} sx={{ mt: 1 }}>
        {translate('common.discard')}
      </Button>
    </Alert>
  );
}
