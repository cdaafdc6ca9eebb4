import { createElement } from 'react';
import { run } from '../../domain/entities/run.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { RunInputs } from './Inputs.tsx';
import { RunList } from './List.tsx';
import { RunPage } from './RunPage.tsx';

export const runs = { ...resourceOf(run, createElement(RunInputs)), list: RunList, edit: RunPage };
