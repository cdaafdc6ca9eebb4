import type { ReactElement, ReactNode } from 'react';
import {
  AutocompleteArrayInput,
  AutocompleteInput,
  ReferenceArrayInput,
  ReferenceInput,
  type Validator,
} from 'react-admin';
import { useFeatures } from '../../../dataProviders/features.ts';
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
  /** For one that leaves a hole if it is left out. */
  isAlwaysShown?: boolean;
}

/** Terms of the trade, which an input explains unless it has a line of its own. */
const EXPLAINED = ['way_points', 'exceptions', 'exception_groups'];

/** Chooses other records by name, searching on the server. An optional one is left out while the firm has none to choose. */
export function PickInput({ source, target, many, filter, isAlwaysShown, ...own }: Props): ReactNode {
  const { uses } = useFeatures();
  if (!(isAlwaysShown || own.validate || target === 'cities' || uses(target))) return null;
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
