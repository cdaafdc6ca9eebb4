import { defineEntity, type RecordOf } from './entity.ts';
import { line, note, preset, refs } from './fields.ts';

export const exceptionGroup = defineEntity({
  name: 'exception_groups',
  bodyKey: 'exception_group',
  writable: { name: line(), description: note(), exception_ids: preset(refs('exceptions'), []) },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'description', 'exception_ids'],
  filters: ['exception_ids'],
  search: ['name', 'description'],
});

export type ExceptionGroup = RecordOf<typeof exceptionGroup>;
