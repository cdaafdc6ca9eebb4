export const SPINNER = '[role=progressbar]:not([aria-valuenow])';

/** Runs in the page. */
function findBlemishes() {
  const RAW =
    /(?<![\w@/.-])(?:[a-z_]{2,}(?:\.[a-z_]+)*\.[a-z_]{4,}|[a-z]+(?:_[a-z]+)+)(?![\w@/-]|\.\w)|\d{4}-\d\d-\d\dT\d\d|%\{|\|\|\|\||\bundefined\b|\bNaN\b|\[object |Invalid Date|(?<![\w&])#\d+\b/;
  const LABELS = 'button, label, th, h1, h2, h3, [role=tab], nav a, .MuiChip-label';
  const found = document.querySelector('h1, h2, [role=alert]') ? [] : ['the page is blank'];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (
      parentElement.closest('code, pre, textarea, script, style, noscript') ||
      !parentElement.checkVisibility()
    )
      continue;
    if (RAW.test(data)) found.push(`raw text: ${data.trim().slice(0, 80)}`);
  }
  for (const label of document.querySelectorAll(LABELS)) {
    const isCut = label.clientWidth > 1 && label.scrollWidth > label.clientWidth + 1;
    if (isCut && label.textContent && getComputedStyle(label).overflowX !== 'visible')
      found.push(`clipped: ${label.textContent.slice(0, 80)}`);
  }
  for (const frame of document.querySelectorAll('html, header, main')) {
    const spare = frame.scrollWidth - frame.clientWidth;
    if (spare > 1) found.push(`${frame.localName} is ${spare} px too wide`);
  }
  for (const row of document.querySelectorAll('[role=tablist]')) {
    if (row.children.length > 7) found.push(`${row.children.length} tabs in a row`);
  }
  if (document.querySelectorAll('nav a.MuiListItemButton-root').length > 15)
    found.push('the menu is too long');
  // Leaflet words its own controls in English unless it is told otherwise.
  if (document.documentElement.lang !== 'en' && document.querySelector('[title="Zoom in"]'))
    found.push('the map’s controls are in English');
  return [...new Set(found)];
}

/** What a person should never see: a text's key, an id, an ISO time, a label cut short, a page too wide, too many tabs. */
export const blemishesOf = (page) => page.evaluate(findBlemishes);

/** Runs in the page, where an inner function would miss the helper that tsx names it with. */
function findPhoneFaults() {
  const BUTTONS = 'button, a.MuiButtonBase-root, [role=tab]';
  const INPUTS = 'input, textarea, select';
  const found = [];
  for (const each of document.querySelectorAll(
    `${BUTTONS}, ${INPUTS}, table, h1, h2, h3, .MuiTypography-root, img`,
  )) {
    const isShown =
      each.clientWidth > 1 && each.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (!isShown || each.closest('[aria-hidden=true], .map')) continue;
    const name = `${each.localName} ${(each.ariaLabel || each.textContent || each.name || '').slice(0, 60)}`;
    const { position, fontSize } = getComputedStyle(each);

    let frame = each.parentElement;
    while (frame !== document.body && getComputedStyle(frame).overflowX === 'visible')
      frame = frame.parentElement;
    // A table or a strip may slide within its own frame, but not a page, a dialog, or the text above a table.
    const slides =
      /auto|scroll/.test(getComputedStyle(frame).overflowX) &&
      !frame.matches('main, .MuiDialog-paper, .MuiDialogContent-root');
    const mustFit =
      !slides || (each.matches('p, h2') && !each.closest('table') && frame.querySelector('table'));
    const [own, edges] = [each.getBoundingClientRect(), frame.getBoundingClientRect()];
    const spill =
      getComputedStyle(each).overflowX === 'visible' && each.matches('.MuiTypography-root')
        ? each.scrollWidth - each.clientWidth
        : 0;
    if (mustFit && (own.left < edges.left - 1 || own.right + spill > edges.right + 1))
      found.push(`cut off: ${name}`);

    // A stop on a plan's time axis is as wide as it is long.
    const isOnAxis = !each.firstChild && position === 'absolute';
    const isTarget = each.matches(BUTTONS) && !isOnAxis && !each.closest('.MuiInputBase-root, .MuiChip-root');
    if (isTarget && Math.min(each.offsetWidth, each.offsetHeight) < 44)
      found.push(`too small for a thumb: ${name}`);
    if (each.matches(INPUTS) && Number.parseFloat(fontSize) < 16) found.push(`iOS would zoom in on ${name}`);
  }
  return [...new Set(found)];
}

/** The blemishes, and what only hurts on a phone: a part cut off at the side, a small button, an input in small type. */
export const phoneFaultsOf = async (page) => [
  ...(await blemishesOf(page)),
  ...(await page.evaluate(findPhoneFaults)),
];
