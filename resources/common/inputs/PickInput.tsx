import type { ReactElement } from 'react';
import {
  AutocompleteArrayInput,
  AutocompleteInput,
  ReferenceArrayInput,
  ReferenceInput,
  type Validator,
} from 'react-admin';
import { entityNamed } from '../../../domain/entities/index.ts';

interface Props {
  source: string;
  label: string;
  /** The entity to choose from. */
  target: string;
  many?: boolean;
  filter?: Record<string, unknown>;
  validate?: Validator[];
  helperText?: ReactElement | string | false;
}

/** Terms of the trade, which an input explains unless it has a line of its own. */
const EXPLAINED = ['way_points', 'exceptions', 'exception_groups'];

/** Chooses other records by name, searching on the server. */
export function PickInput({ source, target, many, filter, ...own }: Props): ReactElement {
  const input = { ...(EXPLAINED.includes(target) && { helperText: `about.${target}` }), ...own };
  const sort = { field: entityNamed(target).title[0] ?? 'id', order: 'ASC' } as const;
  const reference = { source, reference: `choices/${target}`, sort, filter };
  return many ? (
    <ReferenceArrayInput {...reference}>
      <AutocompleteArrayInput {...input} optionText="name" />
    </ReferenceArrayInput>
  ) : (
    <ReferenceInput {...reference}>
      <AutocompleteInput {...input} optionText="name" />
    </ReferenceInput>
  );
}
