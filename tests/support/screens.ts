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
  // Leaflet words its own controls in English unless it is told otherwise.
  if (document.documentElement.lang !== 'en' && document.querySelector('[title="Zoom in"]'))
    found.push('the map’s controls are in English');
  return [...new Set(found)];
}

/** What a person should never see: a text's key, an id, an ISO time, a label cut short, a page too wide. */
export const blemishesOf = (page) => page.evaluate(findBlemishes);
