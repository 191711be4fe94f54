// Which operations get `.all` and `.each`, and the data that their walks need.
import type { Endpoint, Ir, Param, Role } from '@x-cli/ir'
import { findPagingRule, findRole, followPath, isReading, literal, perPart, positionFields, shapeOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { dataLiteral } from './operation-data.js'

/** Such a read may give a list, and many documents describe no reply. */
function isUndescribed({ schemas }: Ir, { endpoint: { method, output, accept }, id_arg }: Role): boolean {
  if (method !== 'GET' || id_arg || (accept && !/json|\*/.test(accept))) return false
  const { properties, types } = shapeOf(output ?? {}, schemas)
  return properties.size === 0 && (types.size === 0 || types.has('object'))
}

export function findListing(ir: Ir, endpoint: Endpoint): Role | undefined {
  const role = findRole(ir, endpoint)
  const { action, many, paging } = role
  if (action === 'read' && (many || paging || findPagingRule(endpoint) || isUndescribed(ir, role))) return role
  return action === 'list' || (endpoint.method === 'POST' && positionFields(paging).length > 0) ? role : undefined
}

/** The keys that lead from a result to one item, as a tuple type. */
export function renderItemKeys({ schemas }: Ir, { endpoint, wrapper = [], many }: Role): string {
  const { nodes, output } = endpoint
  const { items } = findPagingRule(endpoint) || {}
  const ruled = items === undefined ? undefined : followPath(items, output ?? {}, schemas)
  const keys = nodes ?? (ruled ? 'keys' in ruled && ruled.keys : many && wrapper)
  if (!keys) return '[never]'
  const steps = ['data', ...keys].map(literal)
  // The list of a connection may hold edges, each with its node.
  steps.splice(nodes?.at(-1) === 'node' ? -1 : steps.length, 0, 'number')
  return `[${steps.join(', ')}]`
}

/** Operations share most of their parameters. */
const renderParameter = memoize(({ name, location, schema, required, arg }: Param): string => {
  const rest = arg !== name ? [required, arg] : required ? [true] : []
  return dataLiteral([name, location, { type: schema.type, default: schema.default }, ...rest])
})

const renderFacts = perPart((_ir, endpoint: Endpoint): string => {
  const { id, path, operation_id, tool_name, paging, nodes, protocol, rules, params } = endpoint
  const facts = dataLiteral({
    path,
    operation_id: operation_id || tool_name,
    ...(protocol && { id, protocol: { kind: protocol.kind }, paging, nodes }),
    ...(rules?.paging !== undefined && { rules: { paging: rules.paging } }),
  })
  return `${facts.slice(1, -1)},"params":[${params.map(renderParameter).join()}]`
})

/** A `PagedOperation`, which the function named `call` sends. */
export const renderPagedOperation = (ir: Ir, endpoint: Endpoint, call: string): string =>
  `{"call":${call},${renderFacts(ir, endpoint)}}`

/** A `ListingData`. `operations` are the expressions for the listing's own `PagedOperation`, and then its sequels'. */
export function renderListingData(name: string, role: Role, [operation, ...sequels]: string[]): string {
  const { paging, wrapper, many } = role
  const facts = dataLiteral({ name, paging, wrapper, many, isRead: isReading(role) })
  return `${facts.slice(0, -1)},"operation":${operation}${sequels.length > 0 ? `,"sequels":[${sequels.join()}]` : ''}}`
}
