import { checkGoods } from './goods.ts';
import { checkPrices, checkStatements } from './money.ts';
import { checkCash, checkReports } from './reports.ts';
import { readScreens } from './screens.ts';
import { checkStories } from './stories.ts';

/** Each failure's message begins with the name of its check in brackets. */
export async function checkFirm(day) {
  const screens = await readScreens(day);
  for (const check of [checkPrices, checkGoods, checkStories, checkStatements, checkReports, checkCash])
    check(day, screens);
}
