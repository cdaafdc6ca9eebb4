/** Imports run one way: src/admin → resources → dataProviders → domain ← server. */
const mayImportOnly = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: `^${from}/` },
  to: { pathNot: [`^(${[from, ...allowed].join('|')})/`, 'node_modules'], dependencyTypesNot: ['core'] },
});

/** The server's folders from the bottom up. Each imports only those before it, so no two are in a circle. */
const AREAS = ['platform', 'geo', 'firm', 'lifecycle', 'dispatch', 'booking', 'field', 'office'];
const LAYERS = [
  ...['runtime', 'db', 'planning'],
  ...AREAS.map((area) => `modules/${area}`),
  ...['graphql', 'http', 'start', 'demo', 'cli'],
].map((folder) => `server/${folder}`);

const oneWay = LAYERS.map((layer, index) =>
  mayImportOnly(`${layer}-imports-one-way`, layer, ['domain', ...LAYERS.slice(0, index)]),
);

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    mayImportOnly('domain-stands-alone', 'domain', []),
    ...oneWay,
    {
      name: 'server-files-have-a-home',
      severity: 'error',
      from: { path: '^server/', pathNot: `^(${LAYERS.join('|')})/` },
      to: {},
    },
    {
      name: 'only-lifecycle-makes-a-change',
      comment: 'What writes jobs, stops and parcels takes a `Change`. Other areas call a command instead.',
      severity: 'error',
      from: { path: '^server/', pathNot: '^server/modules/lifecycle/' },
      to: { path: '^server/modules/lifecycle/(runs/(change|settleRuns)|moves/saveMoves)\\.ts$' },
    },
    mayImportOnly('planning-is-pure', 'server/planning', ['domain']),
    mayImportOnly('texts-are-a-leaf', 'i18n', ['domain']),
    mayImportOnly('ui-is-a-leaf', 'src/ui', ['domain']),
    mayImportOnly('providers-know-no-screens', 'dataProviders', ['domain']),
    mayImportOnly('resources-know-no-shell', 'resources', ['dataProviders', 'domain', 'i18n', 'src/ui']),
    mayImportOnly('console', 'src/admin', ['resources', 'dataProviders', 'domain', 'i18n', 'src/ui']),
    mayImportOnly('tracking', 'src/track', ['domain', 'i18n', 'src/ui']),
    mayImportOnly('booking-page', 'src/book', ['domain', 'i18n', 'src/ui']),
    mayImportOnly('driver-app', 'src/driver', ['domain', 'i18n', 'src/ui']),
    {
      name: 'domain-does-no-io',
      severity: 'error',
      from: { path: '^domain/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'phones-never-reach-react-admin',
      severity: 'error',
      from: { path: '^src/(book|track|driver)/' },
      to: { path: 'node_modules/(react-admin|ra-)', reachable: true },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
