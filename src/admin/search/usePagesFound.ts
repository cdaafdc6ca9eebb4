import type { SearchHit } from '../../../domain/orders/search.ts';
import { useUi } from '../../ui/UiContext.ts';
import { openToMe } from '../menu/destinations.ts';
import { aboutOf } from '../menu/menu.ts';

/** A record or a page. */
export interface Found extends Pick<SearchHit, 'title' | 'detail'>, Partial<Pick<SearchHit, 'order_status'>> {
  group: string;
  /** Under `/admin`. */
  path: string;
}

const wordsIn = (text: string): string[] =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);

/** The pages whose title has the typed words, and then those whose line of explanation has them. */
export function usePagesFound(typed: string): Found[] {
  const { translate } = useUi();
  const wanted = wordsIn(typed);
  const holds = (text: string): boolean =>
    wanted.length > 0 && wanted.every((start) => wordsIn(text).some((word) => word.startsWith(start)));
  return openToMe()
    .map(({ path, label }) => {
      const about = aboutOf(path);
      const title = translate(label, { smart_count: 2 });
      return { path, title, detail: about ? translate(about) : '', group: translate('search.pages') };
    })
    .filter(({ title, detail }) => holds(`${title} ${detail}`))
    .sort((a, b) => Number(holds(b.title)) - Number(holds(a.title)));
}
