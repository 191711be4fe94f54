export type { Account } from './auth/account.js'
export { isPassing } from './auth/backoff.js'
export { buildArguments, findAddress, findIdFieldName, findSibling, formatAddress } from './changes/address.js'
export { concealValues, isConcealed } from './changes/conceal.js'
export { readRepliedId } from './changes/verify.js'
export * from './core/abort.js'
export * from './core/call.js'
export * from './core/catalogue.js'
export * from './core/failure.js'
export * from './core/login.js'
export * from './core/options.js'
export * from './core/pending-request.js'
export * from './core/platform.js'
export * from './core/read-ir.js'
export type { Journal, JournalWrite } from './core/run.js'
export type * from './core/sandbox.js'
export * from './core/secrets.js'
export type * from './core/store.js'
export * from './core/transport.js'
export * from './core/types.js'
export * from './discovery/describe.js'
export { readPage } from './discovery/paging/page.js'
export * from './discovery/search.js'
export { createMockFetch } from './doors/library/mock-fetch.js'
export { COMMON_SCHEMAS, readCommonOptions } from './doors/library/options.js'
export * from './doors/library/runtime.js'
export * from './doors/library/types.js'
export { present } from './doors/tools/present.js'
export { instructions, listTools, readerOf, runTool, type Toolset } from './doors/tools/toolset.js'
export * from './execute/argv.js'
export { type Pager, walkListing } from './execute/pages/listing.js'
export { toSecrets } from './execute/secret-variables.js'
export * from './net/as-fetch.js'
export { toSafeFileName } from './net/download-name.js'
export {
  countBy,
  formatCounts,
  formatFields,
  formatName,
  formatRecord,
  formatValue,
  groupChanges,
  renderPlanTable,
} from './pipeline/plans/table.js'
export { readRoles } from './pipeline/roles.js'
export * from './pipeline/scopes.js'
export * from './routing/router.js'
export * from './store/failure.js'
export * from './views/served-skill.js'
