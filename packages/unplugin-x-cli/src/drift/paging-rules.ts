// The `paging` rules that are worth a try.
import { type Endpoint, findRole, type Ir, type PagingRule, shapeOf } from '@x-cli/ir'
import { type Outcome, readPage } from '@x-cli/runtime'
import { isRecord, valueAt } from '@x-cli/util'
import { listFieldNames } from './infer.js'

/**
 * Each way in which the arguments and the reply's fields could page. A wrong rule that repeats items fails,
 * and one that skips them may not, so a page comes before an offset, and 0 before 1.
 */
export function listRules(ir: Ir, endpoint: Endpoint, reply: Outcome): PagingRule[] {
  const { paging = {} } = findRole(ir, endpoint)
  const { list } = readPage(ir, endpoint, reply.arguments, reply)
  const size = paging.size?.keys.join('.')
  const likeliest = [paging.cursor, paging.page, paging.offset, paging.unexplained].flatMap(
    (field) => field?.keys.join('.') ?? [],
  )
  const inputs = [...shapeOf(endpoint.input, ir.schemas).properties]
    .flatMap(([name, schema]) => {
      const { properties } = shapeOf(schema, ir.schemas)
      return properties.size > 0
        ? [...properties].map(([key, inner]) => [`${name}.${key}`, inner] as const)
        : [[name, schema] as const]
    })
    .filter(([name, schema]) => name !== size && !name.startsWith('_') && !schema.enum && !(name in reply.arguments))
    .sort(([one], [other]) => Number(likeliest.includes(other)) - Number(likeliest.includes(one)))
  const tokens = listTokenFields(ir, reply.body, [])
  const rules = inputs.flatMap(([name, schema]): PagingRule[] => {
    const { types } = shapeOf(schema, ir.schemas)
    const counted: PagingRule[] = [
      { page: name, first: 0 },
      { page: name, first: 1 },
      { offset: name },
      { offset: name, first: 1 },
    ]
    const led = tokens
      .filter(([, value]) => types.has('string') || typeof value === 'number')
      .map(([next]) => ({ cursor: name, next }))
    if (types.has('integer') || types.has('number')) return [...counted, ...led]
    return types.has('string') ? [...led, ...(likeliest.includes(name) ? counted : [])] : []
  })
  const items =
    list?.rivals.length &&
    listFieldNames([Object(valueAt(reply.body, list.keys.slice(0, -1)))], ir).includes(list.keys.at(-1) ?? '')
      ? { items: list.keys.join('.') }
      : undefined
  return [...(items ? [items] : []), ...rules.map((rule) => ({ ...items, ...rule }))]
}

/** The texts and numbers beside the items, by their dotted paths. */
function listTokenFields(ir: Ir, value: unknown, keys: string[]): [path: string, value: unknown][] {
  if (typeof value === 'string' || typeof value === 'number') return value === '' ? [] : [[keys.join('.'), value]]
  if (!isRecord(value) || keys.length === 2) return []
  return listFieldNames([value], ir).flatMap((key) => listTokenFields(ir, value[key], [...keys, key]))
}
