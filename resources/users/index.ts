import { user } from '../../domain/entities/user.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const users = resourceOf(user);
