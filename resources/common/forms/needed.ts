import { required } from 'react-admin';

export const NEEDED = [required()];
