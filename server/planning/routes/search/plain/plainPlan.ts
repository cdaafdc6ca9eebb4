import type { Random } from '../../../../../domain/collections/random.ts';
import type { SearchModel } from '../buildModel.ts';
import { type Edits, newEdits } from './edits.ts';
import { type Garage, newGarage } from './garage.ts';
import { type Journal, newJournal } from './journal.ts';
import { type Layout, layOut } from './layout.ts';
import { type Links, newLinks } from './links.ts';
import { newTimes, type Times } from './times.ts';

/** A plain problem, its plan, and the ways to change it. Each move takes what it needs from here. */
export type PlainPlan = Layout & Links & Times & Garage & Journal & Edits & { random: Random };

export function newPlainPlan(model: SearchModel, random: Random, mayDrop: boolean): PlainPlan {
  const layout = layOut(model, mayDrop);
  const links = newLinks(layout);
  const times = newTimes(layout, links);
  const garage = newGarage(layout, links);
  const journal = newJournal(layout, links, garage);
  return {
    ...layout,
    ...links,
    ...times,
    ...garage,
    ...journal,
    ...newEdits(layout, links, garage, journal, times),
    random,
  };
}
