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

/** Chooses other records by name, searching on the server. */
export function PickInput({ source, target, many, filter, ...input }: Props): ReactElement {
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
