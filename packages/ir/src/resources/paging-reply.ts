// What the document says of the fields that lie beside a page's items.
import { memoize } from '@x-cli/util'
import type { Endpoint } from '../model.js'
import type { Schemas } from '../schema.js'
import { type Shape, shapeOf } from '../shape.js'
import { successResponse } from '../signature.js'
import { BESIDE_THE_ITEMS, foldKey, PAGING_ARGUMENT_PROSE, PAGING_REPLY_NAMES, PAGING_REPLY_PROSE } from './names.js'
import { type Field, hasType, listFields, mayBePosition, readProse } from './paging-arguments.js'
import { isPlainScalar, mayHoldRecords, UNDESCRIBED } from './records.js'

/** Each is a dotted path in the reply. */
export interface ReplyFields {
  /** The token that the cursor takes. */
  next?: string
  /** A flag that is true while there is more. */
  more?: string
  /** The number of all items. */
  total?: string
  /** What names the parts that the backend could not list, as Google's `unreachable` does (AIP-217). */
  gaps?: string
  /** The lists of records, where there are several. */
  lists?: string[]
}

const MAX_DEPTH = 3
const HOLDS_FACTS = /meta|pag|cursor|link|info|data|result|response|hits|分页/i
const BACKWARDS = /prev|before|sync/i
const NEGATED = /\b(no|not|false)\b|没有|无更多/i

const toPath = ({ keys }: Field): string => keys.join('.')

interface Reply {
  scalars: Field[]
  lists: Field[]
  facts: ReplyFields
}

export const NO_REPLY: Reply = { scalars: [], lists: [], facts: {} }

const repliesIn = memoize((schemas: Schemas) => memoize((shape: Shape) => readShape(shape, schemas)))

/** The fields of a reply that has a list, but for those within the list. Many operations have the same reply. */
export const readReply = (endpoint: Endpoint, schemas: Schemas): Reply =>
  repliesIn(schemas)(shapeOf(successResponse(endpoint)?.schema ?? UNDESCRIBED, schemas))

function readShape({ properties }: Shape, schemas: Schemas): Reply {
  const fields = Array.from(properties, ([name, schema]): Field => ({ keys: [name], name, schema }))
  const [scalars, lists]: [Field[], Field[]] = [[], []]
  for (const field of fields) {
    const shape = isPlainScalar(field.schema) ? undefined : shapeOf(field.schema, schemas)
    if (shape?.types.has('array')) lists.push(field)
    else if (!shape?.properties.size) scalars.push(field)
    else if (field.keys.length < MAX_DEPTH && HOLDS_FACTS.test(field.name)) fields.push(...listFields(field, schemas))
  }
  return lists.length > 0 ? { scalars, lists, facts: describeReply(scalars, lists, schemas) } : NO_REPLY
}

const mentions = (prose: string, name: string): boolean =>
  /^[\w-]+$/.test(name) ? prose.split(/[^\w-]+/).includes(name) : prose.includes(name)

/** The argument and the field of the reply that carry one token, such as Matrix's `from` and `next_batch`. */
export function pairToken(
  candidates: Field[],
  scalars: Field[],
  schemas: Schemas,
): { cursor: Field; next: string } | undefined {
  const tokens = scalars.filter((field) => !BACKWARDS.test(field.name) && !hasType(field, 'boolean', schemas))
  for (const token of tokens) {
    const [name, prose] = [foldKey(token.name), readProse(token, schemas)]
    const { pageSize, pageCount, pageNumber, total } = PAGING_REPLY_NAMES
    if (/url|uri|link|href|count|size/.test(name) || [pageSize, pageCount, total].some((each) => each.test(name)))
      continue
    const isText = hasType(token, 'string', schemas)
    const leadsOn = /next|下一/.test(name) || PAGING_REPLY_PROSE.next.test(prose)
    if (!leadsOn && (!isText || pageNumber.test(name))) continue
    const cursor = candidates.find((argument) => {
      const [own, said] = [foldKey(argument.name), readProse(argument, schemas)]
      if (BACKWARDS.test(own)) return false
      const takesToken = PAGING_ARGUMENT_PROSE.cursor.test(said)
      const isPair =
        own === name
          ? isText && (leadsOn || takesToken)
          : name.replace(/next|下一页?/, '') === own ||
            ((leadsOn || takesToken) && name !== 'next' && mentions(said, token.name)) ||
            (leadsOn &&
              new RegExp(`[\`'"]${own.replace(/\W/g, '.')}[\`'"]|${own.replace(/\W/g, '.')}(param|arg|参数)`).test(
                foldKey(prose),
              ))
      return isPair && (takesToken || mayBePosition(argument, schemas))
    })
    if (cursor) return { cursor, next: toPath(token) }
  }
  return undefined
}

/** What only the descriptions tell. Known names are read from the reply itself. */
function describeReply(scalars: Field[], lists: Field[], schemas: Schemas): ReplyFields {
  const find = (fields: Field[], role: keyof typeof PAGING_REPLY_PROSE): Field | undefined =>
    fields.find((field) => PAGING_REPLY_PROSE[role].test(readProse(field, schemas)))
  const flags = scalars.filter((field) => hasType(field, 'boolean', schemas) && !BACKWARDS.test(field.name))
  const affirming = flags.filter((field) => !NEGATED.test(readProse(field, schemas)))
  const counts = scalars.filter((field) => hasType(field, 'integer', schemas))
  const ofRecords = lists.filter(
    ({ name, schema }) =>
      !BESIDE_THE_ITEMS.test(foldKey(name)) && mayHoldRecords(shapeOf(schema, schemas).items ?? {}, schemas),
  )
  const notItems = lists.filter((list) => list !== ofRecords[0] && lists.length > 1)
  const more = find(affirming, 'more')
  const found = {
    more,
    total: counts.some(({ name }) => PAGING_REPLY_NAMES.total.test(foldKey(name))) ? undefined : find(counts, 'total'),
    gaps: find([...notItems, ...flags.filter((flag) => flag !== more)], 'gaps'),
  }
  return {
    ...Object.fromEntries(Object.entries(found).flatMap(([role, field]) => (field ? [[role, toPath(field)]] : []))),
    ...(ofRecords.length > 1 && { lists: ofRecords.map(toPath) }),
  }
}
