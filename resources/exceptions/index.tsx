import type { ResourceProps } from 'react-admin';
import type { Entity } from '../../domain/entities/entity.ts';
import { exception } from '../../domain/entities/exception.ts';
import { exceptionGroup } from '../../domain/entities/exceptionGroup.ts';
import { RecordList } from '../common/lists/RecordList.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';

const sideBySide = (entity: Entity): ResourceProps => ({
  ...resourceOf(entity),
  list: <RecordList entity={entity} siblings={[exception.name, exceptionGroup.name]} />,
});

export const exceptions = sideBySide(exception);
export const exceptionGroups = sideBySide(exceptionGroup);
