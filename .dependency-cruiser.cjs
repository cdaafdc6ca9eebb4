/** Imports run one way: src/admin → resources → dataProviders → domain ← server. */
const mayImportOnly = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: `^${from}/` },
  to: { pathNot: [`^(${[from, ...allowed].join('|')})/`, 'node_modules'], dependencyTypesNot: ['core'] },
});

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    mayImportOnly('domain-stands-alone', 'domain', []),
    mayImportOnly('server-shares-only-domain', 'server', ['domain']),
    mayImportOnly('planning-is-pure', 'server/planning', ['domain']),
    mayImportOnly('texts-are-a-leaf', 'i18n', ['domain']),
    mayImportOnly('ui-is-a-leaf', 'src/ui', ['domain']),
    mayImportOnly('providers-know-no-screens', 'dataProviders', ['domain']),
    mayImportOnly('resources-know-no-shell', 'resources', ['dataProviders', 'domain', 'i18n', 'src/ui']),
    mayImportOnly('console', 'src/admin', ['resources', 'dataProviders', 'domain', 'i18n', 'src/ui']),
    mayImportOnly('tracking', 'src/track', ['domain', 'i18n', 'src/ui']),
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
      from: { path: '^src/(track|driver)/' },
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
