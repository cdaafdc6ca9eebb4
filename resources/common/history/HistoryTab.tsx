import { Box, Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { ListBase, Pagination, useListContext, useRecordContext, useTranslate } from 'react-admin';
import { useCity } from '../../../dataProviders/cities.ts';
import type { Entity } from '../../../domain/entities/entity.ts';
import type { HistoryEntry } from '../../../domain/platform/history.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { EmptyState } from '../layout/EmptyState.tsx';
import { NotLoaded } from '../layout/Loaded.tsx';
import { ChangeList } from './ChangeList.tsx';
import { useHistoryPath } from './useHistoryPath.ts';

const PER_PAGE = 25;

function Entries({ entity }: { entity?: Entity }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const zone = useCity(useRecordContext()?.city_id)?.time_zone;
  const { data, error, total = 0 } = useListContext<HistoryEntry>();
  if (error || !data) return <NotLoaded error={error} />;
  return (
    <Card sx={{ maxWidth: 880 }}>
      {total === 0 && <EmptyState text={translate('history.none')} />}
      {data.map(({ id, action, actor_name, changes, created_at }) => (
        <Box key={id} sx={{ px: 2, py: 1.5, '& + &': { borderTop: 1, borderColor: 'divider' } }}>
          <Typography variant="body2" color="textSecondary" sx={{ mb: 0.75 }}>
            <Typography component="span" variant="subtitle2" color="textPrimary">
              {translate(`history.${action}`)}
            </Typography>
            {` · ${actor_name ?? translate('history.system')} · ${format.dateTime(created_at, zone)}`}
          </Typography>
          <ChangeList entity={entity} changes={changes} afterOnly={action === 'created'} />
        </Box>
      ))}
      {total > PER_PAGE && <Pagination rowsPerPageOptions={[]} />}
    </Card>
  );
}

/** The audit log of the open record, or with no entity that of the firm's settings. `RecordEdit` adds it by itself. */
export function HistoryTab({ entity }: { entity?: Entity }): ReactElement {
  return (
    <ListBase
      resource={useHistoryPath(entity)}
      perPage={PER_PAGE}
      storeKey={false}
      disableAuthentication
      disableSyncWithLocation
    >
      <Entries entity={entity} />
    </ListBase>
  );
}
