import { didYouMean } from '@x-cli/util'
import type { Endpoint } from './model.js'
import type { Schema, Schemas } from './schema.js'
import { shapeOf } from './shape.js'

/** The reserved argument of a "Next page" that holds what its link has and the document does not declare. */
export const LINK_ARG = '_link'
/** The reserved argument of a "Next page" that says how many rows of this same page were shown already. */
export const SHOWN_ARG = '_shown'

/** How an operation is paged, where that cannot be seen. Whatever it leaves out is inferred. Paths are dotted. */
export interface PagingRule {
  /** The argument that takes a token, such as `body.after`. */
  cursor?: string
  /** The argument that takes a page's number. */
  page?: string
  /** The argument that takes an item's position. */
  offset?: string
  /** The argument that takes the length of a page. */
  size?: string
  /** The number of the first page, or the position of the first item. */
  first?: 0 | 1
  /** Where the reply holds its list. */
  items?: string
  /** Where it holds the next token or address. This and the next two may be `header:NAME`; `*` is the last item. */
  next?: string
  /** Where it holds the number of all items. `false`: no such number can be trusted. */
  total?: string | false
  /** Where it says whether there is more. */
  more?: string
}

/** The owner's rule, or what the tool's source says as surely. */
export const findPagingRule = ({ rules, paging }: Endpoint): PagingRule | false | undefined => rules?.paging ?? paging

export const PAGING_ARGUMENTS = ['cursor', 'page', 'offset', 'size'] as const
export const HEADER_PATH = /^header:\s*/i

/** The key that a dotted path begins with. A key may itself hold dots, as `@odata.nextLink` does. */
export const firstKey = (path: string, keys: Iterable<string>): string | undefined =>
  [...keys].filter((key) => path === key || path.startsWith(`${key}.`)).sort((a, b) => b.length - a.length)[0]

type Followed = { keys: string[]; schema: Schema } | { fault: string }

/** Follows a dotted path. Below what the document leaves undescribed, any field may be. */
export function followPath(path: string, root: Schema, schemas: Schemas): Followed {
  const keys: string[] = []
  let schema = root
  for (let rest = path; rest !== ''; ) {
    const { properties, items } = shapeOf(schema, schemas)
    const [word = ''] = rest.split('.')
    const key = firstKey(rest, properties.keys()) ?? word
    if (properties.size > 0 && !properties.has(key))
      return { fault: `there is no "${key}".${didYouMean(key, properties.keys())}` }
    keys.push(key)
    schema = (key === '*' ? items : properties.get(key)) ?? {}
    rest = rest.slice(key.length + 1)
  }
  return { keys, schema }
}

/** What is wrong with a rule for this operation, a sentence for each key. */
export function pagingFaults(rule: PagingRule, endpoint: Endpoint, schemas: Schemas): string[] {
  const args = endpoint.input
  const reply = endpoint.output ?? {}
  const faultOf = (key: keyof PagingRule, root: Schema, place: string): string[] => {
    const path = rule[key]
    if (typeof path !== 'string' || (root === reply && HEADER_PATH.test(path))) return []
    const isEmpty = root === args && Object.keys(args.properties).length === 0
    const followed = isEmpty ? { fault: 'there are none.' } : followPath(path, root, schemas)
    if ('fault' in followed) return [`paging.${key} is "${path}", but in ${place} ${followed.fault}`]
    const { types } = shapeOf(followed.schema, schemas)
    return key === 'items' && types.size > 0 && !types.has('array')
      ? [`paging.items is "${path}", which is no list.`]
      : []
  }
  return [
    ...PAGING_ARGUMENTS.flatMap((key) => faultOf(key, args, 'the arguments')),
    ...(['items', 'next', 'total', 'more'] as const).flatMap((key) => faultOf(key, reply, 'the reply')),
  ]
}
