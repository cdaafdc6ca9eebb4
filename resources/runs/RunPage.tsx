import { Chip, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useShowController } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import type { Run } from '../../domain/entities/run.ts';
import { useLabels } from '../common/labels.ts';
import { Page } from '../common/Page.tsx';
import { CancelRunButton, EditRunButton } from './actions.tsx';
import { StopsTable } from './StopsTable.tsx';
import { useRunName } from './useRunName.ts';

type NamedRun = Run & Record<'user_name' | 'place_name' | 'way_point_name', string | null>;

export function RunPage(): ReactNode {
  const { record: run } = useShowController<NamedRun>({ queryOptions: { meta: { tables: ['runs'] } } });
  const labels = useLabels('runs');
  const nameOf = useRunName();
  if (!run) return null;

  const actions = (
    <>
      {mayI('runs', 'edit') && <EditRunButton run={run} />}
      {mayI('runs', 'cancel') && !run.ended_at && <CancelRunButton run={run} />}
    </>
  );
  const facts = [run.user_name, run.place_name, run.way_point_name, run.cancel_reason, run.cancel_info];
  return (
    <Page
      title={nameOf(run)}
      badge={<Chip size="small" label={labels.choice(run.status)} />}
      actions={actions}
    >
      <Typography color="textSecondary">{facts.filter(Boolean).join(' · ')}</Typography>
      <StopsTable run={run} />
    </Page>
  );
}
