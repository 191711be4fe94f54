// The functions of index.ts that give TanStack Query's options and keys.
import { type Endpoint, type Ir, isReading, isReadOnly, literal, type Schema, shapeOf } from '@x-cli/ir'
import infiniteQuery from '../../../../wire/src/client-infinite-query.ts?raw'
import query from '../../../../wire/src/client-query.ts?raw'
import { renderItemKeys } from './listings.js'
import type { Namer } from './names.js'
import { join } from './runtime.js'
import { type Method, needsArguments, renderInputs } from './signatures.js'

export interface QuerySettings {
  /** The first part of each key. */
  api: string
  /** Gives the names that index.ts exports. */
  claim: Namer
}

interface QueryFunction {
  name: string
  /** The signature and the body. */
  code: string
}

/** A POST that only seems to read is offered both as a query and as a mutation. */
const isQuery = ({ endpoint, listing }: Method): boolean =>
  endpoint.effect === 'read' || (listing !== undefined && isReading(listing.role))

const isInfinite = (method: Method): boolean => method.listing !== undefined && isQuery(method)

/** Strict projects refuse a declaration that nothing uses, and `void` counts as a use that bundlers drop. */
export function renderQueryRuntime(methods: Method[]): string {
  const sources = methods.some(isInfinite) ? [query, infiniteQuery] : [query]
  return `\n${join(sources, [])}\n\nvoid [createQuery, createMutation];\n`
}

/** The arguments that may hold a credential, whatever their names. */
function listSecrets({ params, request_body }: Endpoint, { schemas }: Ir): string[] {
  const isSecret = ({ format, writeOnly }: Schema): boolean => format === 'password' || writeOnly === true
  const fields = request_body ? [...shapeOf(request_body.schema, schemas).properties] : []
  return [
    ...params
      .filter(({ location, schema }) => /header|cookie/.test(location) || isSecret(schema))
      .map(({ arg }) => arg),
    ...fields.filter(([, schema]) => isSecret(schema)).map(([name]) => name),
  ]
}

/** `call` and `pages` are what index.ts itself calls the operation's function and its listing's. */
export function listQueryFunctions(
  ir: Ir,
  method: Method,
  { call, pages }: { call: string; pages: string },
  { api, claim }: QuerySettings,
): QueryFunction[] {
  const { endpoint, name, listing } = method
  const { generics, client, args } = renderInputs(method)
  const start = `${generics.length > 0 ? `<${generics}>` : ''}(client: ${client}`
  const withArgs = `${start}, args${needsArguments(endpoint) ? '' : '?'}: ${args})`
  const result = `types.${method.resultType}`
  const facts = literal([api, name, listSecrets(endpoint, ir), ...(endpoint.server ? [endpoint.server] : [])])
  const key = `createKey(api, client, ${facts}, args)`
  const functions: QueryFunction[] = []
  const add = (suffix: string, signature: string, value: string): void => {
    functions.push({ name: claim(name + suffix), code: `${signature} {\n  return ${value};\n}` })
  }
  if (isQuery(method)) {
    add('QueryKey', `(client: ClientOptions, args?: Partial<types.${method.argsType}>): OperationKey`, key)
    add('Query', `${withArgs}: OperationQuery<${result}>`, `createQuery(${key}, ${call}, client, args)`)
  }
  if (listing && isQuery(method)) {
    const type = `OperationInfiniteQuery<${result}, ItemAt<${result}, ${renderItemKeys(ir, listing.role)}>>`
    add('InfiniteQuery', `${withArgs}: ${type}`, `createInfiniteQuery(${key}, client, args, ${pages}(client))`)
  }
  if (!isReadOnly(endpoint)) {
    const type = `OperationMutation<${args}${needsArguments(endpoint) ? '' : ' | void'}, ${result}>`
    add('Mutation', `${start}): ${type}`, `createMutation(createKey(api, client, ${facts}), ${call}, client)`)
  }
  return functions
}
