import { Box, Button } from '@mui/material';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import {
  type ImportConflict,
  isAcceptable,
  STAFF_FIELDS,
  type StaffDetails,
} from '../../../domain/platform/integrations.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { useWhereTo } from '../../../resources/goods/useWhereTo.tsx';

const HEADINGS = ['integrations.conflict', 'settings.groups.bamboo', 'integrations.ours', 'orders.actions'];

/** What differs from `other` is in bold. */
function Details({ of, other }: { of: StaffDetails | null; other: StaffDetails | null }): ReactNode {
  if (!of) return '–';
  return STAFF_FIELDS.map((field) => (
    <Box
      key={field}
      component={field.endsWith('name') ? 'span' : 'div'}
      sx={{ fontWeight: other && other[field] !== of[field] ? 700 : undefined }}
    >
      {of[field]}{' '}
    </Box>
  ));
}

function Decision({ conflict }: { conflict: ImportConflict }): ReactElement {
  const translate = useTranslate();
  const whereTo = useWhereTo();
  const queryClient = useQueryClient();
  const notify = useNotify();
  async function decide(decision: 'accept' | 'reject'): Promise<void> {
    await call(`PUT /bamboo/import_conflicts/{id}/${decision}`, { params: { id: conflict.id } });
    notify('common.saved', { type: 'success' });
    for (const resource of ['integrations', 'users']) queryClient.invalidateQueries({ queryKey: [resource] });
  }
  // A driver who has left may still have work in hand.
  const { mutate, isPending } = useCommand(
    (decision: 'accept' | 'reject') =>
      decide(decision).catch((error: unknown) => {
        if (!whereTo.askAfter(error, { id: conflict.user_id }, () => decide(decision))) throw error;
      }),
    {
      failed: 'common.update_failed',
    },
  );
  return (
    <Box sx={{ whiteSpace: 'nowrap' }}>
      {isAcceptable(conflict) && (
        <Button size="small" disabled={isPending} onClick={() => mutate('accept')}>
          {translate('integrations.accept')}
        </Button>
      )}
      <Button size="small" color="secondary" disabled={isPending} onClick={() => mutate('reject')}>
        {translate('integrations.reject')}
      </Button>
      {whereTo.dialog}
    </Box>
  );
}

export function Conflicts(): ReactElement {
  const translate = useTranslate();
  const query = useQuery({
    queryKey: ['integrations', 'conflicts'],
    queryFn: () => call('GET /bamboo/import_conflicts'),
    refetchInterval: 15_000,
  });
  const rowOf = (conflict: ImportConflict): ReactNode[] => [
    translate(`integrations.conflicts.${conflict.kind}`),
    <Details key="theirs" of={conflict.theirs} other={conflict.ours} />,
    <Details key="ours" of={conflict.ours} other={conflict.theirs} />,
    <Decision key={conflict.id} conflict={conflict} />,
  ];
  return (
    <Panel
      title={translate('integrations.conflicts_title')}
      text={translate(query.data?.length === 0 ? 'integrations.no_conflicts' : 'integrations.conflicts_help')}
    >
      <Loaded query={query}>
        {(conflicts) =>
          conflicts.length > 0 && (
            <PlainTable headings={HEADINGS} rows={conflicts.map(rowOf)} numericFrom={3} />
          )
        }
      </Loaded>
    </Panel>
  );
}
