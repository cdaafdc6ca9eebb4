import type { Entity } from '../../../domain/entities/entity.ts';

/**
 * `names`, then each writable field that is neither among them nor `elsewhere` on the page.
 * So a form that is laid out by hand still shows a field that was only declared.
 */
export function withUnplaced(entity: Entity, names: string[], elsewhere: string[] = []): string[] {
  return [
    ...new Set([...names, ...Object.keys(entity.writable).filter((name) => !elsewhere.includes(name))]),
  ];
}
