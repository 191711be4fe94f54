import type { Endpoint } from '@x-cli/ir'
import { argumentsSchema, foldName, isLookUp, perPart, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'

export interface PagingField {
  name: string
  /** Its value when it is not given, where that is known. */
  start: number | undefined
}

/** The arguments by which an operation is paged. */
export interface Paging {
  /** The argument whose fields they are, such as `body`. Default: they are arguments themselves. */
  holder?: string
  cursor?: PagingField
  page?: PagingField
  offset?: PagingField
  size?: PagingField
}

const CURSOR =
  /^((next|page|start)?cursor|(next|page|nextpage|continuation|pagination)token|(starting|page)?after|marker|continue)$/
const PAGE = /^(page(number|index|num|no)?|current(page)?)$/
const OFFSET = /^((page)?offset|skip|start(at|index))$/
const SIZE = /^((page)?(size|limit)|perpage|maxresults|count|top|take)$/

export const pagingOf = perPart(({ schemas }, endpoint: Endpoint): Paging | undefined => {
  if (!isLookUp(endpoint)) return undefined
  const args = Object.entries(argumentsSchema(endpoint).properties)
  const inPath = new Set(endpoint.params.filter(({ location }) => location === 'path').map(({ arg }) => arg))
  const inside = args.map(([holder, schema]) => pagingIn([...shapeOf(schema, schemas).properties], schemas, holder))
  return (
    pagingIn(
      args.filter(([arg]) => !inPath.has(arg)),
      schemas,
    ) ?? inside.find(Boolean)
  )
})

function pagingIn(fields: [string, Schema][], schemas: Schemas, holder?: string): Paging | undefined {
  const field = (pattern: RegExp): PagingField | undefined => {
    const [name, schema] = fields.find(([each]) => pattern.test(foldName(each).replace(/[$[\]]/g, ''))) ?? []
    if (name === undefined || !schema) return undefined
    const resolved = resolve(schema, schemas)
    const start = typeof resolved.default === 'number' ? resolved.default : undefined
    return { name, start: start ?? (pattern === PAGE ? firstPage(resolved, holder) : undefined) }
  }
  const paging = { holder, cursor: field(CURSOR), page: field(PAGE), offset: field(OFFSET), size: field(SIZE) }
  return (paging.cursor ?? paging.page ?? paging.offset) ? paging : undefined
}

/** A query's `page` starts at 1 by custom. Inside an object there is no custom, and a guess could skip a page. */
function firstPage({ minimum, description = '' }: Schema, holder: string | undefined): number | undefined {
  if (/\b(zero|0)[- ](based|indexed)|(from|at) 0\b|从\s*0/i.test(description)) return 0
  return minimum === 0 || minimum === 1 ? minimum : holder === undefined ? 1 : undefined
}
