export const MENU_ITEMS = 'nav a.MuiListItemButton-root';
export const HUB = 'nav a[href="/admin/more"]';
export const HUB_ITEMS = 'main section a.MuiListItemButton-root';
const MORE_TABS = 'main [role=tab][aria-haspopup]';

export const hrefs = (page, selector) =>
  page.locator(selector).evaluateAll((links) => links.map(({ href }) => href));

/** Opens a page by clicks: in the menu, or else under "Settings and more". */
export async function goTo(page, name) {
  const link = (within) => page.getByRole(within).getByRole('link', { name, exact: true });
  await page.locator(MENU_ITEMS).first().waitFor();
  if (await link('navigation').count()) return link('navigation').click();
  await page.locator(HUB).click();
  await page.locator(HUB_ITEMS).and(link('main')).click();
}

/** Opens a tab, whether it is in the row or under "More". */
export async function openTab(page, name) {
  const inRow = page.getByRole('tab', { name }).and(page.locator('a'));
  // The menu comes once it is known what the firm uses, which also decides the row.
  await page.locator(MENU_ITEMS).first().waitFor();
  await inRow.or(page.locator(MORE_TABS)).first().waitFor();
  if (await inRow.count()) return inRow.click();
  await page.locator(MORE_TABS).click();
  await page.getByRole('menuitem', { name }).click();
}

/** The addresses of the page's tabs, with those under "More". */
export async function tabsOf(page) {
  const inRow = await hrefs(page, 'main a[role=tab]');
  if ((await page.locator(MORE_TABS).count()) === 0) return inRow;
  await page.locator(MORE_TABS).click();
  const menu = page.getByRole('menu');
  await menu.waitFor();
  const rest = await hrefs(page, '[role=menu] a');
  await menu.press('Escape');
  await menu.waitFor({ state: 'detached' });
  await page.locator(MORE_TABS).blur();
  return [...inRow, ...rest];
}
