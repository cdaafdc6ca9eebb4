import { run } from '../../domain/entities/run.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const runs = resourceOf(run);
