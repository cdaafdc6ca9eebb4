import { Card } from '@mui/material';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import {
  DataTable,
  type DataTableProps,
  Pagination,
  type RaRecord,
  useListContext,
  useTranslate,
} from 'react-admin';
import { useFeatures } from '../../../dataProviders/features.ts';
import type { Entity } from '../../../domain/entities/entity.ts';
import { nameFieldOf } from '../../../domain/entities/entity.ts';
import { FieldValue } from '../fields/FieldValue.tsx';
import { fieldNamed } from '../fields/fieldNamed.ts';
import { useLabels } from '../fields/labels.ts';
import { EmptyState } from '../layout/EmptyState.tsx';
import { NotLoaded } from '../layout/Loaded.tsx';
import { useIsPhone } from '../layout/useIsPhone.ts';
import { KeyboardRows } from './KeyboardRows.tsx';
import { RecordCards } from './RecordCards.tsx';

const NUMERIC_KINDS = ['money', 'integer', 'metres', 'weight', 'volume'];
const CLOSE_COLUMNS = { '& .MuiTableCell-root:where(:not(:first-of-type))': { pl: 0.5, pr: 1.5 } };

/** A column for a declared field, unless it names something that the firm does not use. A reference sorts by the name that it shows. */
export function FieldColumn({ entity, name }: { entity: Entity; name: string }): ReactNode {
  const field = fieldNamed(entity, name);
  const labels = useLabels(entity.name);
  if (!useFeatures().uses(field.target)) return null;
  return (
    <DataTable.Col
      source={field.kind === 'ref' ? nameFieldOf(name) : name}
      label={labels.field(name)}
      align={NUMERIC_KINDS.includes(field.kind) ? 'right' : 'left'}
      render={(record: RaRecord) => <FieldValue resource={entity.name} field={field} record={record} />}
    />
  );
}

interface Props extends Pick<DataTableProps, 'bulkActionButtons' | 'rowClick' | 'rowSx' | 'sx'> {
  entity: Entity;
  /** Columns, in place of the declared ones. */
  children?: ReactNode;
  /** What a phone shows of each record, on a card that opens it, in place of the table. */
  card?: ComponentType;
  /** Offered when there are no records yet. */
  firstAction?: ReactNode;
  /** The key of what to say then, in place of the resource's own text. */
  empty?: string;
  /** The filter that the list starts with, under which it still counts as unfiltered. */
  usualFilter?: Record<string, unknown>;
}

/** The rows of the surrounding list, with its paging and its empty, loading and failing states. */
export function RecordTable({
  entity,
  children,
  card,
  firstAction,
  empty = `resources.${entity.name}.empty`,
  usualFilter = {},
  sx,
  ...table
}: Props): ReactElement {
  const translate = useTranslate();
  const isPhone = useIsPhone();
  const { error, isPending, total, filterValues } = useListContext();
  if (error || isPending) return <NotLoaded error={error} />;

  const isFiltered = Object.entries(filterValues ?? {}).some(([name, value]) => value !== usualFilter[name]);
  if (total === 0) {
    const text = translate(isFiltered ? 'common.no_matches' : empty);
    return (
      <Card>
        <EmptyState text={text} action={!isFiltered && firstAction} />
      </Card>
    );
  }
  if (isPhone && card) return <RecordCards resource={entity.name} Content={card} />;
  return (
    <Card sx={{ overflowX: 'auto', position: 'relative' }}>
      <DataTable body={KeyboardRows} bulkActionButtons={false} sx={{ ...CLOSE_COLUMNS, ...sx }} {...table}>
        {children ?? entity.columns.map((name) => <FieldColumn key={name} entity={entity} name={name} />)}
      </DataTable>
      <Pagination rowsPerPageOptions={[25, 50, 100]} />
    </Card>
  );
}
