import { createElement } from 'react';
import { Route } from 'react-router';
import { shift } from '../../domain/entities/shift.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { ShiftInputs } from './Inputs.tsx';
import { ShiftsPage } from './ShiftsPage.tsx';

export const shifts = {
  ...resourceOf(shift, createElement(ShiftInputs)),
  list: ShiftsPage,
  children: createElement(Route, { path: 'list', Component: ShiftsPage }),
};
