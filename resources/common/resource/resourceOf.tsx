import type { ReactNode } from 'react';
import type { ResourceProps } from 'react-admin';
import { type Entity, titleOf } from '../../../domain/entities/entity.ts';
import { RecordCreate, RecordEdit } from '../forms/RecordForm.tsx';
import type { PageTab } from '../layout/PageTabs.tsx';
import { RecordList } from '../lists/RecordList.tsx';

/** The default list, create and edit pages of an entity. A resource replaces whichever it does better. */
export function resourceOf(entity: Entity, inputs?: ReactNode, tabs?: readonly PageTab[]): ResourceProps {
  return {
    name: entity.name,
    recordRepresentation: (record) => titleOf(entity, record),
    list: <RecordList entity={entity} />,
    create: <RecordCreate entity={entity}>{inputs}</RecordCreate>,
    edit: (
      <RecordEdit entity={entity} tabs={tabs}>
        {inputs}
      </RecordEdit>
    ),
  };
}
