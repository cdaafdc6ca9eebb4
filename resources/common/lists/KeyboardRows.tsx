import type { KeyboardEvent, ReactElement } from 'react';
import {
  DataTableBody,
  type DataTableBodyProps,
  DataTableRow,
  type DataTableRowProps,
  useDataTableCallbacksContext,
  useResourceDefinition,
} from 'react-admin';

/** Inside the row, as the card around a table would cut it off. */
const FOCUS_RING = { '& tr:focus-visible': { outline: '2px solid var(--accent)', outlineOffset: -2 } };

function openOnEnter({ key, target, currentTarget }: KeyboardEvent<HTMLElement>): void {
  if (key === 'Enter' && target === currentTarget) currentTarget.click();
}

function Row(props: DataTableRowProps): ReactElement {
  const { rowClick } = useDataTableCallbacksContext();
  const { hasShow, hasEdit } = useResourceDefinition();
  const opens = rowClick ?? (hasShow || hasEdit);
  return <DataTableRow {...props} {...(opens && { tabIndex: 0, onKeyDown: openOnEnter })} />;
}

/** A table's body whose rows Tab reaches and Enter opens. react-admin's own answer only to a click. */
export function KeyboardRows(props: DataTableBodyProps): ReactElement {
  return <DataTableBody {...props} row={Row} sx={FOCUS_RING} />;
}
