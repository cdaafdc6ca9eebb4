import AddIcon from '@mui/icons-material/Add';
import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useWayBack } from './useWayBack.ts';

/** What a link to a create page may carry as its `state`. */
export interface CreateState {
  /** What the form starts with. */
  defaults?: Record<string, unknown>;
  /** Where to go once it is saved, in place of the new record's page. */
  back?: string;
}

/** Opens a resource's create page with some fields filled in, and comes back here after the save. */
export function AddButton({
  resource,
  defaults,
}: { resource: string } & Pick<CreateState, 'defaults'>): ReactNode {
  const translate = useTranslate();
  const back = useWayBack();
  if (!mayI(resource, 'create')) return null;
  const state: CreateState = { defaults, back };
  return (
    <Button
      component={Link}
      to={`/admin/${resource}/create`}
      state={state}
      variant="contained"
      size="small"
      startIcon={<AddIcon />}
    >
      {translate('ra.action.add')}
    </Button>
  );
}
