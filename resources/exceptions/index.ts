import { exception } from '../../domain/entities/exception.ts';
import { exceptionGroup } from '../../domain/entities/exceptionGroup.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';

export const exceptions = resourceOf(exception);
export const exceptionGroups = resourceOf(exceptionGroup);
