import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { type DataTableProps, ListBase, type SortPayload } from 'react-admin';
import type { Entity } from '../../../domain/entities/entity.ts';
import { ON_PHONE } from '../layout/useIsPhone.ts';
import { AddButton } from './AddButton.tsx';
import { ExportButton } from './ExportButton.tsx';
import { ListFilters } from './ListFilters.tsx';
import { FieldColumn, RecordTable } from './RecordTable.tsx';

interface Props extends Pick<DataTableProps, 'rowClick' | 'sx'> {
  entity: Entity;
  /** Fixed. Its fields are left out of the columns and the filters. */
  filter: Record<string, unknown>;
  /** What a new record starts with, if not the filter. */
  defaults?: Record<string, unknown>;
  /** In place of the add button; null for none. */
  actions?: ReactNode;
  sort?: SortPayload;
  /** The key of what to say when there are no rows, in place of the resource's own text. */
  empty?: string;
  /** Columns, in place of the declared ones. */
  children?: ReactNode;
}

/** A resource's table inside another record's tab. */
export function EmbeddedList({
  entity,
  filter,
  defaults = filter,
  actions = <AddButton resource={entity.name} defaults={defaults} />,
  sort = { field: entity.columns[0] ?? 'id', order: 'ASC' },
  children,
  ...table
}: Props): ReactElement {
  const isFree = (name: string): boolean => !(name in filter);
  return (
    <ListBase
      resource={entity.name}
      filter={filter}
      sort={sort}
      perPage={25}
      storeKey={false}
      disableSyncWithLocation
    >
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          justifyContent: 'space-between',
          gap: 1,
          [ON_PHONE]: { display: 'grid', justifyContent: 'stretch' },
        }}
      >
        <Box sx={{ flex: 1 }}>
          <ListFilters entity={entity} names={entity.filters.filter(isFree)} />
        </Box>
        <Box sx={{ display: 'flex', gap: 1 }}>
          <ExportButton />
          {actions}
        </Box>
      </Box>
      <RecordTable entity={entity} {...table}>
        {children ??
          entity.columns.filter(isFree).map((name) => <FieldColumn key={name} entity={entity} name={name} />)}
      </RecordTable>
    </ListBase>
  );
}
