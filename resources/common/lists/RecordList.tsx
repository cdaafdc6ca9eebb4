import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { CreateButton, ListBase, type SortPayload, useGetResourceLabel } from 'react-admin';
import type { Entity } from '../../../domain/entities/entity.ts';
import { Page } from '../layout/Page.tsx';
import { ON_PHONE } from '../layout/useIsPhone.ts';
import { ExportButton } from './ExportButton.tsx';
import { ImportButton } from './ImportButton.tsx';
import { ListFilters } from './ListFilters.tsx';
import { RecordTable } from './RecordTable.tsx';

interface Props {
  entity: Entity;
  sort?: SortPayload;
  /** Fixed. */
  filter?: Record<string, unknown>;
  /** In place of the create button; null for none. */
  create?: ReactNode;
  /** Before the export and create buttons. */
  actions?: ReactNode;
  /** Beside the table. */
  aside?: ReactNode;
  /** Columns, in place of the declared ones. */
  children?: ReactNode;
}

/** An entity's list page. */
export function RecordList({
  entity,
  sort = { field: entity.columns[0] ?? 'id', order: 'ASC' },
  filter,
  create = <CreateButton variant="contained" />,
  actions,
  aside,
  children,
}: Props): ReactElement {
  const labelOf = useGetResourceLabel();
  return (
    <ListBase sort={sort} filter={filter} perPage={25}>
      <Page
        title={labelOf(entity.name, 2)}
        actions={
          <>
            {actions}
            <ImportButton list={entity.name} />
            <ExportButton />
            {create}
          </>
        }
      >
        <ListFilters entity={entity} />
        <Box
          sx={{
            display: 'flex',
            alignItems: 'start',
            gap: 2,
            [ON_PHONE]: { display: 'grid', '& > aside': { width: 'auto' } },
          }}
        >
          <Box sx={{ flex: 1, minWidth: 0 }}>
            <RecordTable entity={entity} firstAction={create}>
              {children}
            </RecordTable>
          </Box>
          {aside}
        </Box>
      </Page>
    </ListBase>
  );
}
