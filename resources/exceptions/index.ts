import { exception } from '../../domain/entities/exception.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const exceptions = resourceOf(exception);
