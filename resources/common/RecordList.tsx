import type { ReactElement, ReactNode } from 'react';
import { CreateButton, ListBase, type SortPayload, useGetResourceLabel } from 'react-admin';
import type { Entity } from '../../domain/entities/entity.ts';
import { ListFilters } from './ListFilters.tsx';
import { Page } from './Page.tsx';
import { RecordTable } from './RecordTable.tsx';

interface Props {
  entity: Entity;
  sort?: SortPayload;
  /** Columns, in place of the declared ones. */
  children?: ReactNode;
}

/** An entity's list page. */
export function RecordList({
  entity,
  sort = { field: entity.columns[0] ?? 'id', order: 'ASC' },
  children,
}: Props): ReactElement {
  const title = useGetResourceLabel()(entity.name, 2);
  const create = <CreateButton variant="contained" />;
  return (
    <ListBase sort={sort} perPage={25}>
      <Page title={title} actions={create}>
        <ListFilters entity={entity} />
        <RecordTable entity={entity} firstAction={create}>
          {children}
        </RecordTable>
      </Page>
    </ListBase>
  );
}
